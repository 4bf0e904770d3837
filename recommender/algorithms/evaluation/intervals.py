"""95% intervals, by resampling people: one person's signals are not independent of each other."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

RESAMPLES = 1000
TAILS = (0.025, 0.975)


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def root(self) -> "Estimate":
        return Estimate(*(bound**0.5 for bound in self))


def ratios(
    parts: Mapping[str, tuple[np.ndarray, np.ndarray]], seed: int = 0
) -> dict[str, Estimate]:
    """Σ numerators / Σ denominators for each name, both by person, with the percentile bootstrap.

    Denominators are positive. The same seed and number of people give the same resamples.
    """
    columns = np.array([part for pair in parts.values() for part in pair], np.float64)
    people = columns.shape[1]
    sums = np.array([columns @ counts for counts in _resamples(people, seed)])
    values = columns[::2].sum(axis=1) / columns[1::2].sum(axis=1)
    lows, highs = np.quantile(sums[:, ::2] / sums[:, 1::2], TAILS, axis=0)
    bounds = zip(values, np.minimum(lows, values), np.maximum(highs, values), strict=True)
    return {name: Estimate(*map(float, found)) for name, found in zip(parts, bounds, strict=True)}


def coverage(items: np.ndarray, item_count: int, seed: int = 0) -> Estimate:
    """The share of the catalogue that is in at least one list.

    A resample can only lose items, so the resamples' spread is centred on the value.
    """
    people, listed = (items >= 0).nonzero()[0], items[items >= 0]
    shares = [
        np.count_nonzero(np.bincount(listed, counts[people])) / item_count
        for counts in _resamples(len(items), seed)
    ]
    value = len(np.unique(listed)) / item_count
    low, high = (value + np.quantile(shares, TAILS) - np.median(shares)).clip(0, 1).tolist()
    return Estimate(value, min(low, value), max(high, value))


def _resamples(people: int, seed: int) -> Iterator[np.ndarray]:
    """How often each person is drawn."""
    rng = np.random.default_rng(seed)
    for _ in range(RESAMPLES):
        yield np.bincount(rng.integers(people, size=people), minlength=people).astype(np.float64)
