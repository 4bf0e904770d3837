"""Re-ranking that keeps near-copies apart: maximal marginal relevance (Carbonell and Goldstein)."""

import numpy as np
from numpy.typing import ArrayLike

from . import checks

STRENGTH = 1.0
ALIKE = 0.85  # items no more similar than this are not copies at all
REACH = 24  # the most places that a candidate can move up


def varied(
    scores: ArrayLike, similarity: ArrayLike, count: int, strength: float = STRENGTH
) -> np.ndarray:
    """The positions of the `count` candidates to show, in order. Strength 0 keeps the best first.

    Each place goes to the candidate with the highest relevance − strength × likeness². Relevance is
    the score, scaled to be 1 for the best and 0 for the one `REACH` places below. Likeness is the
    greatest similarity to a candidate already placed, scaled to be 0 at `ALIKE` and 1 at 1.

    A longer list starts with the shorter one, and the first `count` places depend only on the
    best `count + REACH` candidates. So pages agree, even when each fetches its own candidates.
    """
    scores, similarity = np.asarray(scores, np.float64), np.asarray(similarity)
    if scores.ndim != 1 or similarity.shape != scores.shape * 2:
        raise ValueError("Expected a score for each candidate, and a similarity for each pair.")
    if not (np.isfinite(scores).all() and np.isfinite(similarity).all() and 0 <= strength < np.inf):
        raise ValueError("Scores and similarities must be finite, and strength not negative.")
    count = min(checks.whole("count", count, least=0), len(scores))
    ranked = (-scores).argsort(kind="stable")[: count + REACH]
    if count < 2:
        return ranked[:count]
    merit = scores[ranked]
    span = merit[0] - merit[: REACH + 1][-1] or 1.0
    likeness = (similarity.take(ranked, axis=0).take(ranked, axis=1) - ALIKE) / (1 - ALIKE)
    merit_after = merit - strength * span * likeness.clip(0, 1) ** 2
    np.fill_diagonal(merit_after, -np.inf)
    order = []
    for place in range(count):
        chosen = merit[: place + REACH + 1].argmax()
        order.append(chosen)
        np.minimum(merit, merit_after[chosen], out=merit)
    return ranked[order]
