"""The endpoints for people, and for the caller's own account under `me/`."""
