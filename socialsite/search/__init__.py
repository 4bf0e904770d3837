"""The site's one search, over every kind in `kinds.KINDS`."""
