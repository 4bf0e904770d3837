"""Every write to a schedule."""
