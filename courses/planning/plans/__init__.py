"""A student’s four-year plans."""
