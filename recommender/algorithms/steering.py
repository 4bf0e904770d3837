"""Adding up the evidence for items that are like some, and unlike others (after Rocchio, 1971)."""

from collections.abc import Iterator, Sequence

import numpy as np

from . import ragged
from .lookup import located

# The most that an unliked item takes away, for what a liked one gives. Likewise all together.
AGAINST = 0.75
# So many are sorted at first. The rest are only sorted for a list that is still short.
FIRST = 128
# Below this a score is rounding, and no evidence.
LEAST = 0.01

# Distinct ids, and a score for each.
Row = tuple[np.ndarray, np.ndarray]


def weights_of(liked: int, unliked: int) -> list[float]:
    return [1 / max(liked, 1)] * liked + [-AGAINST / max(liked, unliked, 1)] * unliked


def total(wide: Row, rows: Sequence[Row]) -> Row:
    """The sum for each id. `wide` may cover a catalogue: its ids ascend, and it is added to."""
    if not rows:
        return wide
    ids, scores = ragged.totals(*(np.concatenate(column) for column in zip(*rows, strict=True)))
    at, known = located(wide[0], ids)
    wide[1][at[known]] += scores[known]
    return np.concatenate([wide[0], ids[~known]]), np.concatenate([wide[1], scores[~known]])


def best_in_turn(scores: np.ndarray) -> Iterator[np.ndarray]:
    """The positions of the scores that count, best first, in two runs."""
    cut = LEAST if len(scores) <= FIRST else max(np.partition(scores, -FIRST)[-FIRST], LEAST)
    first = np.flatnonzero(scores >= cut)
    yield first[ragged.best_first(scores[first])]
    rest = np.flatnonzero((scores >= LEAST) & (scores < cut))
    yield rest[ragged.best_first(scores[rest])]
