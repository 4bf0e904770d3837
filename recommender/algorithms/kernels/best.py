"""Each row's best items, without those that it holds: from dense scores, or from factors."""

from typing import Any, NamedTuple

import numpy as np
from numba import float32, int32, uint32

from ..neighbours import NO_ITEM, NO_SCORE
from .intrinsics import LANES, lanes_above, lowest_bit
from .running import kernel, step
from .vectors import BLOCK, insert_in_block, whole_blocks

FIRST_ITEMS, MOST_ITEMS = 128, 256  # scored in one product, which stays in the cache


class Best(NamedTuple):
    """The lists so far, best first. Of equal scores, the one that was offered first wins."""

    places: np.ndarray
    scores: np.ndarray

    @classmethod
    def empty(cls, rows: int, k: int) -> "Best":
        return cls(np.full((rows, k), NO_ITEM, np.int32), np.full((rows, k), NO_SCORE, np.float32))

    def first(self, k: int) -> "Best":
        return Best(self.places[:, :k], self.scores[:, :k])


class ByNorm(NamedTuple):
    """Item factors, longest first. An item's place is its position in that order."""

    factors: np.ndarray
    norms: np.ndarray
    items: np.ndarray  # by place, and then -1 for the place -1
    places: np.ndarray

    @classmethod
    def of(cls, factors: np.ndarray) -> "ByNorm":
        norms = _norms(factors)
        items = np.argsort(-norms, kind="stable").astype(np.int32)
        places = items.argsort().astype(np.int32)
        return cls(factors[items], norms[items], np.append(items, np.int32(NO_ITEM)), places)


def best_of_scores(scores: np.ndarray, held: Any, k: int) -> Best:
    """Overwrites `scores`. Here a place is an item."""
    best, rows = Best.empty(len(scores), whole_blocks(k)), np.arange(len(scores))
    starts, places = np.array(held.indptr, np.int64), np.array(held.indices, np.int32)
    _offer(np.require(scores, np.float32, ["C", "W"]), rows, 0, starts, places, *best, k)
    return best.first(k)


def best_of_factors(
    people: np.ndarray, catalogue: ByNorm, starts: np.ndarray, held: np.ndarray, k: int
) -> Best:
    """Exactly, though most items are never scored: w·z ≤ |w| |z|, and later items are shorter.

    `held[starts[i]:starts[i + 1]]` are the items of person `i`.
    """
    best, norms = Best.empty(len(people), whole_blocks(k)), _norms(people)
    starts, held = starts - starts[0], held[starts[0] : starts[-1]]
    places, rows = catalogue.places[held], norms.nonzero()[0]
    first, count = 0, FIRST_ITEMS
    while first < len(catalogue.norms) and len(rows):
        scores = people.take(rows, axis=0) @ catalogue.factors[first : first + count].T
        _offer(scores, rows, first, starts, places, *best, k)
        first, count = first + count, MOST_ITEMS
        longest = catalogue.norms[first : first + 1].sum()
        rows = rows[norms[rows] * longest > best.scores[rows, k - 1]]
    best = best._replace(places=catalogue.items[best.places])
    if len(blank := (norms == 0).nonzero()[0]):  # all their scores tie, so the first items win
        width = min(k + np.diff(starts)[blank].max(), len(catalogue.norms))
        _offer(np.zeros((len(blank), width), np.float32), blank, 0, starts, held, *best, k)
    return best.first(k)


def _norms(factors: np.ndarray) -> np.ndarray:
    return np.sqrt(np.einsum("ij,ij->i", factors, factors, dtype=np.float64))


@kernel
def _offer(
    scores: np.ndarray,
    rows: np.ndarray,
    first: int,
    starts: np.ndarray,
    held: np.ndarray,
    best_places: np.ndarray,
    best_scores: np.ndarray,
    k: int,
) -> None:
    """`scores[i, j]` is that of row `rows[i]` for the place `first + j`."""
    width = scores.shape[1]
    for i, row in enumerate(rows):
        offered, places, kept = scores[i], best_places[row], best_scores[row]
        for entry in range(starts[row], starts[row + 1]):
            column = uint32(held[uint32(entry)] - first)
            if column < width:
                offered[column] = NO_SCORE
        for start in range(0, width, LANES):
            if start + LANES <= width:
                contenders = lanes_above(offered, start, kept[uint32(k - 1)])
            else:
                contenders = (1 << (width - start)) - 1
            while contenders:
                column = uint32(start + lowest_bit(contenders))
                contenders &= contenders - 1
                _insert((offered[column], int32(first + column)), kept, places)


@step
def _insert(new: tuple[float, int], scores: np.ndarray, places: np.ndarray) -> None:
    for block in range(len(scores) // BLOCK - 1, 0, -1):
        before = uint32(block * BLOCK - 1)
        insert_in_block(scores, places, block, new, (scores[before], places[before]))
    insert_in_block(scores, places, 0, new, (float32(np.inf), int32(NO_ITEM)))
