"""The candidates that a learned blend reorders, and what it knows of them.

Every feature is relative to its own history or to the catalogue's average, so that what is learned
on a sample of the data carries over to all of it.
"""

from collections.abc import Iterable
from typing import NamedTuple, Self

import numpy as np

from .base import Histories, Model
from .inputs import Matrix, entry_rows

SHORTLIST = 100
CROWD_DAMPING = 3


class Context(NamedTuple):
    """Logarithms, less their mean over all signals."""

    item_facts: np.ndarray  # by item: its number of people, and how many items each of them holds
    usual_length: np.ndarray  # the mean that is taken off a history's length

    @classmethod
    def of(cls, matrix: Matrix) -> Self:
        counts = np.bincount(matrix.indices, minlength=matrix.shape[1])
        sizes, lengths = np.log1p(counts), np.log(np.diff(matrix.indptr)[entry_rows(matrix)])
        usual_size, usual_length = np.array([sizes @ counts, lengths.sum()]) / max(matrix.nnz, 1)
        crowds = np.bincount(matrix.indices, lengths - usual_length, len(counts))
        facts = np.stack([sizes - usual_size, crowds / (counts + CROWD_DAMPING)], axis=1)
        return cls(facts.astype(np.float32), np.array([usual_length], np.float32))

    def around(self, histories: Matrix, items: np.ndarray) -> np.ndarray:
        """For each row of items: their facts, the history's mean facts, and its length."""
        lengths = np.maximum(histories.indptr[1:] - histories.indptr[:-1], 1)[:, None]
        found = np.empty((*items.shape, 5), np.float32)
        found[..., :2] = self.item_facts.take(items, axis=0)
        sums = np.zeros((len(items), 2))
        np.add.at(sums, entry_rows(histories), self.item_facts.take(histories.indices, axis=0))
        found[..., 2:4] = (sums / lengths)[:, None]
        found[..., 4] = np.log(lengths) - self.usual_length
        return found


def features(votes: np.ndarray, context: np.ndarray) -> np.ndarray:
    """Each member's vote, the same on a nearly logarithmic scale, and the context."""
    return np.concatenate([votes, np.arcsinh(10 * votes), context], axis=-1)


class Votes(NamedTuple):
    """Some members' scores for a batch, with 0 for what is held."""

    scores: dict[str, np.ndarray]
    units: dict[str, np.ndarray]  # by row: what scales the scores so that the best are near 1

    @classmethod
    def of(cls, members: Iterable[tuple[str, Model]], histories: Histories) -> Self:
        """The unit is 2 over the 4-norm of the positive scores, which the best few dominate."""
        found, held = cls({}, {}), (entry_rows(histories.matrix), histories.matrix.indices)
        for name, member in members:
            scores = found.scores[name] = member._score(histories)
            scores[held] = 0
            squares = np.maximum(scores, 0)
            squares *= squares
            norms = np.vecdot(squares, squares)[:, None] ** 0.25
            found.units[name] = (norms > 1e-8) * (2 / (norms + 1e-9))
        return found

    def mixed(self, weights: dict[str, float]) -> np.ndarray:
        first, *others = weights
        total = self.scores[first] * (self.units[first] * weights[first])
        for name in others:
            total += self.scores[name] * (self.units[name] * weights[name])
        return total

    def at(self, items: np.ndarray, names: Iterable[str]) -> np.ndarray:
        """(rows, items, members), scaled."""
        rows = np.arange(len(items))[:, None]
        return np.stack([self.scores[name][rows, items] * self.units[name] for name in names], -1)
