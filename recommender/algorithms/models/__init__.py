"""Personal models: one interface, in `base`, and a file for each model."""

from typing import Any

from .base import Because, Histories, Model, Predicted, Recommended, Side
from .inputs import training
from .registry import MODELS

__all__ = ["MODELS", "Because", "Histories", "Model", "Predicted", "Recommended", "Side", "tune"]


def tune(matrix: Any, side: Side | None = None, seconds: float = 60) -> dict[str, Any]:
    """Choose the members of `auto`, their settings and their blend. The result is JSON-able.

    `seconds` sets an amount of work, roughly that long on one core. No clock is read, so the same
    data always gives the same tuning.
    """
    if not 0 < seconds < float("inf"):
        raise ValueError(f"seconds must be a positive number, not {seconds!r}.")
    matrix, side = training(matrix, side)
    if side.scale is not None:
        from .rating_tuning import tune_ratings

        return tune_ratings(matrix, side, seconds)
    from .ranking_tuning import tune_ranking

    return tune_ranking(matrix, side, seconds)
