"""The pages on which staff correct the catalogue."""
