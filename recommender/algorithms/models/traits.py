"""What can be told of a person from what they rated, or of an item from who rated it."""

from collections.abc import Mapping
from typing import NamedTuple, Self

import numpy as np

from .inputs import Matrix, entry_rows, with_values

DEGREE_POWER = 0.35
COUNT_WEIGHT = 0.3  # so that the count's spread is like a pattern's
PLAIN_TRAITS = 2  # a constant and the count, which come before the patterns


class Traits(NamedTuple):
    """A row's traits are 1, the log of its count, and the direction of its columns' summed vectors.

    All but the first are centred, and the count is kept within the range that the fit saw.
    """

    vectors: np.ndarray
    centre: np.ndarray
    count_range: np.ndarray

    @classmethod
    def learn(cls, held: Matrix, vectors: np.ndarray) -> Self:
        counts = np.diff(held.indptr)
        centre = np.zeros(PLAIN_TRAITS + vectors.shape[1], np.float32)
        traits = cls(vectors.astype(np.float32), centre, np.array([counts.min(), counts.max()]))
        centre[1:] = traits.of(held)[:, 1:].mean(axis=0, dtype=np.float64)
        return traits

    @classmethod
    def among(cls, arrays: Mapping[str, np.ndarray]) -> Self:
        return cls(*(arrays[name] for name in cls._fields))

    def of(self, matrix: Matrix) -> np.ndarray:
        return self.of_sums(np.diff(matrix.indptr), ones(matrix) @ self.vectors)

    def of_sums(self, counts: np.ndarray, sums: np.ndarray) -> np.ndarray:
        """A row whose columns have no vectors gets the average pattern."""
        traits = np.ones((len(counts), len(self.centre)), np.float32)
        traits[:, 1] = COUNT_WEIGHT * np.log1p(counts.clip(*self.count_range)) - self.centre[1]
        norms = np.sqrt(np.einsum("ij,ij->i", sums, sums))[:, None]
        patterns = sums / (norms + 1e-20) - self.centre[PLAIN_TRAITS:]
        traits[:, PLAIN_TRAITS:] = patterns * (norms > 0)
        return traits


def traits_of_both(matrix: Matrix, patterns: int, seed: int) -> tuple[Traits, Traits]:
    """For people and for items, from the leading singular vectors of who rated what.

    No row or column may be empty.
    """
    by_person = np.diff(matrix.indptr) ** -DEGREE_POWER
    by_item = np.bincount(matrix.indices) ** -DEGREE_POWER
    people, items = np.zeros((len(by_person), 0)), np.zeros((len(by_item), 0))
    if patterns := min(patterns, min(matrix.shape) // 2):
        from sklearn.utils.extmath import randomized_svd

        scaled = with_values(matrix, by_person[entry_rows(matrix)] * by_item[matrix.indices])
        people, sizes, items = randomized_svd(scaled, patterns, n_iter=3, random_state=seed)
        real = sizes > sizes[0] * 1e-3
        people, items = people[:, real], items.T[:, real]
    return (
        Traits.learn(matrix, items * by_item[:, None]),
        Traits.learn(matrix.T.tocsr(), people * by_person[:, None]),
    )


def ones(matrix: Matrix) -> Matrix:
    return with_values(matrix, np.ones(matrix.nnz, np.float32))
