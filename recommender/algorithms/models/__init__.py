"""Personal models: one interface, in `base`, and a file for each model."""

from typing import Any

from .base import Because, Histories, Model, Predicted, Recommended, Side
from .registry import MODELS

__all__ = ["MODELS", "Because", "Histories", "Model", "Predicted", "Recommended", "Side", "tune"]


def tune(matrix: Any, side: Side | None = None, seconds: float = 60) -> dict[str, Any]:
    """Choose the members of `auto`, their settings and their blend. The result is JSON-able."""
    from .tuning import tuned

    return tuned(matrix, side, seconds)
