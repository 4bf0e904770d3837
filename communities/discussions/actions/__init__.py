"""Every write to a discussion."""
