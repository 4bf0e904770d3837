"""Arrays in, arrays out. Usable as a library, without Django.

Importing this package and serving from saved arrays need NumPy alone. SciPy and numba are loaded
by the functions that prepare a matrix or run a batch.
"""

from .click_graph import similar_queries, simrank
from .measures import MEASURES, STORED_MEASURES
from .memberships import Memberships, related_items
from .models import MODELS, Because, Histories, Model, Side, tune
from .neighbours import Neighbours
from .text import TextIndex

__all__ = [
    "MEASURES",
    "MODELS",
    "STORED_MEASURES",
    "Because",
    "Histories",
    "Memberships",
    "Model",
    "Neighbours",
    "Side",
    "TextIndex",
    "related_items",
    "similar_queries",
    "simrank",
    "tune",
]
