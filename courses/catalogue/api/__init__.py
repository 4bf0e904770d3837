"""The endpoints through which staff correct the catalogue."""
