"""Answering a query, in the request. Every list on a page, command or endpoint comes from here."""

from recommender.serving.pipeline import recommend
from recommender.serving.query import GRID_SIZE, Card, Listing, Query

__all__ = ["GRID_SIZE", "Card", "Listing", "Query", "recommend"]
