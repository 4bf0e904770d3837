"""Every write to programs and declarations."""
