"""People's own links between items, and answer keys with their report."""
