"""Step three for a base: score its shortlist under one measure, and keep the best `k`."""

from typing import NamedTuple, Self

import numpy as np
from numba import uint32

from ..neighbours import NO_ITEM, NO_OVERLAP, NO_SCORE, Neighbours
from .formulas import score
from .intrinsics import LANES, best_lanes
from .running import aligned_zeros, step
from .shortlist import VECTOR, Base, Shortlist


class Contenders(NamedTuple):
    """One thread's scored candidates, in the order of the shortlist."""

    scores: np.ndarray
    places: np.ndarray  # in the shortlist
    order: np.ndarray

    @classmethod
    def like(cls, shortlist: Shortlist) -> Self:
        length = len(shortlist.sizes)
        return cls(
            aligned_zeros(length, np.float64),
            np.empty(length, np.uint32),
            aligned_zeros(LANES, np.uint32),
        )


@step
def select(
    measure: int,
    base: Base,
    shortlist: Shortlist,
    found: int,
    corners: int,
    contenders: Contenders,
    row: Neighbours,
) -> None:
    """Fill a row with the best of the shortlist, whose order breaks ties, and then with padding."""
    scores, places, order = contenders
    whole_vectors = (found + corners + VECTOR - 1) // VECTOR * VECTOR
    b, n = float(base.size), float(base.population)
    score(measure, shortlist.overlaps, b, shortlist.sizes, n, scores[:whole_vectors])
    floor = NO_SCORE  # at least `k` candidates score this much
    for corner in range(found, found + corners):
        floor = max(floor, scores[uint32(corner)])
    count = 0
    for place in range(found):
        value = scores[place]
        scores[uint32(count)], places[uint32(count)] = value, place
        count += value >= floor
    kept = min(count, base.k)
    for first in range(0, kept, LANES):
        best_lanes(scores, count, order)
        for lane in range(min(kept - first, LANES)):
            chosen, rank = order[lane], uint32(first + lane)
            row.items[rank] = shortlist.items[places[chosen]]
            row.overlaps[rank] = shortlist.overlaps[places[chosen]]
            row.scores[rank] = scores[chosen]
            scores[chosen] = NO_SCORE
    for i in range(len(row.items) - kept):
        rank = uint32(kept + i)
        row.items[rank], row.scores[rank], row.overlaps[rank] = NO_ITEM, NO_SCORE, NO_OVERLAP
