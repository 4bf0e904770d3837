"""Every write to a plan."""
