"""Every write to communities. Pages and endpoints call the same functions."""
