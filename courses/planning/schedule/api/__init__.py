"""The endpoints of a schedule."""
