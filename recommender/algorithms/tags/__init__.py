"""Suggesting the tags that a person will use, and predicting those that fit an item."""

from .features import Target
from .knowledge import Knowledge, Sources
from .learning import learn_blend
from .prediction import Predicted, predict
from .suggestion import Ranked, suggest
from .taggings import Taggings

__all__ = [
    "Knowledge",
    "Predicted",
    "Ranked",
    "Sources",
    "Taggings",
    "Target",
    "learn_blend",
    "predict",
    "suggest",
]
