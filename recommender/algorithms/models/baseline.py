"""The part of a rating that needs no neighbours: how the item fares, and how the person rates."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, Self

import numpy as np

from .base import NO_EVIDENCE, Because
from .inputs import Matrix, with_values

Centre = Literal["baseline", "person"]

ITEM_DAMPING, PERSON_DAMPING = 8.0, 8.0
ROUNDS = 3


class Baseline(NamedTuple):
    """mean + item offset + person offset, each offset being Σ residual / (n + damping).

    Centred on the "person", it is only each person's plain mean, as in the textbook formulas.
    Arrays by item have one more element, the last, which stands for item -1.
    """

    item_means: np.ndarray
    item_counts: np.ndarray
    noise: np.ndarray  # the variance that is left
    person_damping: np.ndarray

    @classmethod
    def of(cls, matrix: Matrix, scale: tuple[float, float], centre: Centre) -> Self:
        if centre not in ("baseline", "person"):
            raise ValueError(f'centre must be "baseline" or "person", not {centre!r}.')
        mean, variance = moments(matrix.data, scale)
        people, items = matrix.shape
        by_person, counts = np.diff(matrix.indptr), np.bincount(matrix.indices, minlength=items)
        held = with_values(matrix, np.ones(matrix.nnz, np.float32))
        centred, holders = with_values(matrix, matrix.data - np.float32(mean)), held.T
        person_sums = centred @ np.ones(items, np.float32)
        item_sums = centred.T @ np.ones(people, np.float32)
        damping = PERSON_DAMPING if centre == "baseline" else 0.0
        item_offsets, person_offsets = np.zeros(items, np.float32), np.zeros(people, np.float32)
        for _ in range(ROUNDS):
            if centre == "baseline":
                left = item_sums - holders @ person_offsets
                item_offsets[:] = left / (counts + ITEM_DAMPING)
            person_offsets[:] = (person_sums - held @ item_offsets) / (by_person + damping).clip(1)
        explained = (item_offsets**2 @ counts + person_offsets**2 @ by_person) / (matrix.nnz + 1)
        return cls(
            np.append(mean + item_offsets, mean).astype(np.float32),
            np.append(counts, 0).astype(np.int32),
            np.array([max(variance - explained, variance / 10)]),
            np.array([damping]),
        )

    @classmethod
    def among(cls, arrays: Mapping[str, np.ndarray]) -> Self:
        return cls(*(arrays[name] for name in cls._fields))

    def split(self, histories: Matrix) -> tuple[np.ndarray, np.ndarray]:
        """Each person's offset, and what is then left of each rating."""
        left = histories.data - self.item_means.take(histories.indices)
        lengths = np.diff(histories.indptr)
        totals = np.zeros(len(lengths))
        totals[lengths > 0] = np.add.reduceat(left, histories.indptr[:-1][lengths > 0])
        offsets = (totals / (lengths + self.person_damping).clip(1)).astype(np.float32)
        return offsets, left - offsets.repeat(lengths)

    def deviations(self, histories: Matrix, rows: np.ndarray, items: np.ndarray) -> np.ndarray:
        """The noise, and the doubt about each of the two offsets."""
        person = 1 / (np.diff(histories.indptr).take(rows) + PERSON_DAMPING)
        item = 1 / (self.item_counts.take(items) + ITEM_DAMPING)
        return np.sqrt(self.noise * (1 + person + item))


def reasons(
    item_means: np.ndarray, items: np.ndarray, lifts: np.ndarray, why: list[Because]
) -> list[Because]:
    """The personal reason, `why`, where it lifts the item by more than its general standing.

    That is how far its mean is above the last of `item_means`, an unrated item's.
    """
    standings = (item_means[items] - item_means[-1]).clip(min=0)
    return [
        personal if lift > standing else Because("popular") if standing else NO_EVIDENCE
        for personal, lift, standing in zip(why, lifts, standings, strict=True)
    ]


def moments(ratings: np.ndarray, scale: tuple[float, float]) -> tuple[float, float]:
    """Mean and variance. One rating's worth of a uniform spread keeps the variance above zero."""
    low, high = scale
    mean = float(ratings.mean(dtype=np.float64)) if len(ratings) else (low + high) / 2
    squares = float(np.square(ratings - np.float32(mean)).sum())
    return mean, (squares + (high - low) ** 2 / 12) / (len(ratings) + 1)
