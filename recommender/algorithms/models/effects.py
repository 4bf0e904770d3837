"""Ratings as a sum of effects, for items that few have rated but of which something is known."""

from functools import cached_property

import numpy as np

from .base import NO_EVIDENCE, Because, Histories, Model, Predicted
from .baseline import moments
from .effects_sampler import Sampler
from .inputs import Facts, Matrix, Side, entry_rows


class Effects(Model):
    """rating = mean + b + a · (1 + γ b) + the person's own effect for each of the item's labels

    `a` is the person's offset. `b` is the item's: a slope times its prior, an effect for each of
    its labels, and one of its own. With γ below 0, people differ more on a hard item. It is a
    crossed mixed model (Gelman and Hill, 2007, chapter 13), and every variance is Gibbs-sampled.
    Each person has a noise of their own, so the erratic say less about an item.

    An item or label with too few people has no effect, though its ratings still place them.
    """

    predicts = True
    hides_small_groups = True

    def __init__(self, sweeps: int = 200) -> None:
        self.sweeps = sweeps

    def _fit(self, matrix: Matrix, side: Side) -> None:
        assert self.scale is not None
        assert side.facts is not None
        facts, items = side.facts, matrix.indices
        mean, variance = moments(matrix.data, self.scale)
        sampler = Sampler(
            matrix.data - mean, entry_rows(matrix), items, variance, facts.labels,
            *_shared(facts, matrix, mean),
        )  # fmt: skip
        kept = sampler.run(self.sweeps)
        self.fitted = {**kept, "mean": np.array([mean]), "labels": facts.labels}

    def _predict(self, histories: Histories, rows: np.ndarray, items: np.ndarray) -> Predicted:
        """A person's own effects are folded in as a Gaussian process over their history."""
        matrix, fitted = histories.matrix, self.fitted
        usual, doubt = fitted["mean"] + fitted["offsets"], fitted["doubts"]
        means = usual[items]
        variances = doubt[items] + self._covariance(items, items)
        order = rows.argsort(kind="stable")
        for asked in np.split(order, np.flatnonzero(np.diff(rows[order])) + 1) if len(rows) else ():
            span = slice(*matrix.indptr[rows[asked[0]] :][:2])
            held, left = matrix.indices[span], matrix.data[span] - usual[matrix.indices[span]]
            within = self._covariance(held[:, None], held) + np.diag(doubt[held])
            across = self._covariance(held[:, None], items[asked])
            weights = np.linalg.solve(within, across)
            means[asked] += left @ weights
            variances[asked] -= (across * weights).sum(axis=0)
        return Predicted(means, np.sqrt(variances))

    def _score(self, histories: Histories) -> np.ndarray:
        shape = histories.matrix.shape
        rows, items = np.indices(shape).reshape(2, -1)
        return self._predict(histories, rows, items).means.reshape(shape).astype(np.float32)

    def _explain(self, history: Histories, items: np.ndarray) -> list[Because]:
        return [Because("popular") if b > 0 else NO_EVIDENCE for b in self.fitted["offsets"][items]]

    def _covariance(self, these: np.ndarray, those: np.ndarray) -> np.ndarray:
        """Of one person's ratings of two items, apart from noise."""
        loadings = self.fitted["loadings"]
        total = loadings[these] * loadings[those]
        for labels, variance in zip(self._labels, self.fitted["own_variances"], strict=True):
            total += variance * ((labels[these] == labels[those]) & (labels[these] >= 0))
        return total

    @cached_property
    def _labels(self) -> np.ndarray:
        return np.pad(self.fitted["labels"], ((0, 0), (0, 1)), constant_values=-1)


def _shared(facts: Facts, matrix: Matrix, mean: float) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each item's group of every kind, whether that may have an effect, and its centred prior.

    An item is a group too, of one kind if it has a prior and of another if not: a prior leaves
    less to learn. The last column is item -1.
    """
    known, each = ~np.isnan(facts.priors), np.arange(matrix.shape[1])
    groups = np.vstack([np.where(known, each, -1), np.where(known, -1, each), facts.labels])
    backed = facts.backed(matrix)
    rated = facts.priors[matrix.indices[known[matrix.indices]]]
    priors = np.where(known, facts.priors - (rated.mean() if len(rated) else mean), 0)
    unseen = np.zeros((len(groups), 1), int)
    unseen[0] = -1
    free = np.vstack([backed[0], backed]) & (groups >= 0)
    return np.hstack([groups, unseen]), np.pad(free, ((0, 0), (0, 1))), np.append(priors, 0)
