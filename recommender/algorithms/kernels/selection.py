"""Step three for a base: score its shortlist under one measure, and keep the best `k`."""

from typing import NamedTuple, Self

import numpy as np
from numba import uint32, uint64

from ..neighbours import NO_ITEM, NO_OVERLAP, NO_SCORE, Neighbours
from .formulas import score, unpacked
from .intrinsics import LANES, best_lanes
from .running import aligned_zeros, step
from .shortlist import VECTOR, Base, Shortlist


class Keys(NamedTuple):
    """One thread's keys for its current base and measure."""

    contenders: np.ndarray
    best: np.ndarray

    @classmethod
    def like(cls, shortlist: Shortlist) -> Self:
        lengths = len(shortlist.sizes) + LANES, LANES
        return cls(*(aligned_zeros(length, np.float64) for length in lengths))


@step
def select(
    measure: int,
    base: Base,
    shortlist: Shortlist,
    found: int,
    corners: int,
    keys: Keys,
    row: Neighbours,
) -> None:
    """Fill a row with the best of the shortlist, and then with padding."""
    contenders, best = keys
    whole_vectors = (found + corners + VECTOR - 1) // VECTOR * VECTOR
    b, n = float(base.size), float(base.population)
    score(measure, shortlist.overlaps, b, shortlist.sizes, n, contenders[:whole_vectors])
    floor = NO_SCORE
    for corner in range(found, found + corners):
        floor = max(floor, contenders[uint32(corner)])
    # Corners come last in the shortlist, so a candidate that ties with one has the larger key.
    kept, count, ceiling = min(found, base.k), found, np.inf
    for first in range(0, kept, LANES):
        count = _keep_between(floor, ceiling, contenders, count)
        best_lanes(contenders, _take_sorted_end(contenders, count, best), best)
        ceiling = best[LANES - 1]
        for lane in range(min(kept - first, LANES)):
            rank = uint32(first + lane)
            row.scores[rank], place = unpacked(best[lane])
            row.items[rank] = shortlist.items[place]
            row.overlaps[rank] = shortlist.overlaps[place]
    for i in range(len(row.items) - kept):
        rank = uint32(kept + i)
        row.items[rank], row.scores[rank], row.overlaps[rank] = NO_ITEM, NO_SCORE, NO_OVERLAP


@step
def _take_sorted_end(keys: np.ndarray, count: int, best: np.ndarray) -> int:
    """Start `best` with the last run of descending keys, and return how many come before it.

    Candidates with the same overlap are in order already, and for a small base that is most.
    """
    start = max(count - 1, 0)
    while start > 0 and keys[uint32(start - 1)] > keys[uint32(start)]:
        start -= 1
    for lane in range(LANES):
        key = keys[uint64(start + lane)]
        best[lane] = key if start + lane < count else NO_SCORE
    return start


@step
def _keep_between(floor: float, ceiling: float, keys: np.ndarray, count: int) -> int:
    kept = 0
    for i in range(count):
        key = keys[i]
        keys[uint32(kept)] = key
        kept += (floor <= key) & (key < ceiling)
    return kept
