"""The result of every comparison, and the order it comes in."""

from typing import NamedTuple, Self

import numpy as np

from . import ragged
from .measures import settled

NO_ITEM, NO_SCORE, NO_OVERLAP = -1, -np.inf, 0


class Neighbours(NamedTuple):
    """Parallel arrays, best first. The rows of a 2-D result are padded with -1, -inf and 0."""

    items: np.ndarray  # int32
    scores: np.ndarray  # float32
    overlaps: np.ndarray  # int32

    @classmethod
    def unfilled(cls, *shape: int) -> Self:
        return cls(*(np.empty(shape, dtype) for dtype in (np.int32, np.float32, np.int32)))

    @classmethod
    def ranked(cls, items: np.ndarray, scores: np.ndarray, overlaps: np.ndarray) -> Self:
        """By score, then by overlap, then in the order given: smaller first, then older."""
        scores = settled(scores)
        order = ragged.stable_order(-overlaps)
        order = order[ragged.best_first(scores[order])]
        return cls(
            items[order].astype(np.int32, copy=False),
            scores[order].astype(np.float32),
            overlaps[order].astype(np.int32, copy=False),
        )

    def fill(self, row: int, ranked: "Neighbours") -> None:
        """Make a row of this 2-D result the best of `ranked`."""
        for table, values, padding in zip(
            self, ranked, (NO_ITEM, NO_SCORE, NO_OVERLAP), strict=True
        ):
            best = values[: table.shape[1]]
            table[row, : len(best)] = best
            table[row, len(best) :] = padding
