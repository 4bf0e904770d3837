"""Sponsored placements in the search, bought with credits that staff grant."""
