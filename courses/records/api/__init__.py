"""The endpoints below `me/record/`."""
