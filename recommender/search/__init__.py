"""Full-text search, the same on SQLite and PostgreSQL. Every search goes through `search`."""

from recommender.search.engine import MAX_RESULTS, Hit, Like, search
from recommender.search.index import INDEXES, ITEMS, Index, Scope

__all__ = ["INDEXES", "ITEMS", "MAX_RESULTS", "Hit", "Index", "Like", "Scope", "search"]
