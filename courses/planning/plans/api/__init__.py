"""The endpoints of plans."""
