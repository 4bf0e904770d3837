"""What is popular in a person's groups, shrunk toward what is popular with everyone."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from .. import ragged
from .base import Because, Histories, Predicted
from .inputs import Matrix, Side, with_values
from .popular import Popular
from .tables import Table

LEAST_GROUP = 5  # people; and for ratings, people who rated the item
LEAST_HOLDERS = 2  # one holder is noise, and points at a person
LEAST_LIFT = 0.25  # by which groups must raise a score to be its reason


class Stereotype(Popular):
    """The mean, over a person's groups, of each group's estimate; or everyone's, without a group.

    A group of n people, of whom h hold the item, estimates (h + shrinkage · p) / (n + shrinkage),
    where p is the share of everyone who holds it. With n ratings of the item it estimates
    (Σ r + shrinkage · m) / (n + shrinkage), where m is the item's damped mean.
    """

    def __init__(self, shrinkage: float = 20.0, damping: float = 5.0) -> None:
        super().__init__(damping)
        self.shrinkage = shrinkage

    def _fit(self, matrix: Matrix, side: Side) -> None:
        super()._fit(matrix, side)
        active = np.diff(matrix.indptr) > 0
        labels, members = _members(side.groups or (), active)
        sizes = np.diff(members.indptr)
        counts = (members @ with_values(matrix, np.ones(matrix.nnz))).tocoo()
        if self.scale is None:
            self.fitted["scores"] /= max(active.sum(), 1)
            kept = self.shrinkage / (sizes + self.shrinkage)
            shifts = counts.data / (sizes[counts.row] + self.shrinkage)
            counts.data = shifts * (counts.data >= LEAST_HOLDERS)
            table = counts.tocsr()
        else:
            kept = np.ones(len(labels))
            counts.data = (counts.data >= LEAST_GROUP) / (counts.data + self.shrinkage)
            residuals = with_values(matrix, matrix.data - self.fitted["scores"][matrix.indices])
            table = (members @ residuals).multiply(counts).tocsr()
        table.eliminate_zeros()
        self.fitted.update(Table.of(table).arrays("group"), labels=labels, kept=kept.astype("f4"))

    def _score(self, histories: Histories) -> np.ndarray:
        scores = super()._score(histories)
        for row, labels in zip(scores, histories.groups or (), strict=False):
            if groups := self._groups(labels):
                row[:] = self._estimates(groups).mean(axis=0)
        return scores

    def _explain(self, history: Histories, items: np.ndarray) -> list[Because]:
        reasons = super()._explain(history, items)
        if groups := self._groups(history.groups[0] if history.groups else ()):
            gains = self._estimates(groups)[:, items] - self.fitted["scores"][items]
            least = LEAST_LIFT * self.fitted["scores"][items] if self.scale is None else 0
            for at in (gains.mean(axis=0) > least).nonzero()[0]:
                label = self.fitted["labels"][groups[gains[:, at].argmax()]]
                reasons[at] = Because("group", label=str(label))
        return reasons

    def _predict(self, histories: Histories, rows: np.ndarray, items: np.ndarray) -> Predicted:
        found = super()._predict(histories, rows, items)
        asked = np.flatnonzero(items >= 0)
        asked = asked[rows[asked].argsort()]
        for at in np.split(asked, np.flatnonzero(np.diff(rows[asked], prepend=-1)))[1:]:
            if groups := self._groups(histories.groups[rows[at[0]]] if histories.groups else ()):
                found.means[at] = self._estimates(groups)[:, items[at]].mean(axis=0)
        return found

    def _groups(self, labels: Sequence[str]) -> list[int]:
        return sorted({self._rows[label] for label in labels if label in self._rows})

    def _estimates(self, groups: list[int]) -> np.ndarray:
        estimates = self.fitted["kept"][groups, None] * self.fitted["scores"]
        starts, items, shifts = Table.saved_in(self.fitted, "group")
        for estimate, group in zip(estimates, groups, strict=True):
            span = slice(starts[group], starts[group + 1])
            np.add.at(estimate, items[span], shifts[span])
        return estimates

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {label: row for row, label in enumerate(self.fitted["labels"].tolist())}


def _members(groups: Sequence[Sequence[str]], active: np.ndarray) -> tuple[np.ndarray, Matrix]:
    """The labels that enough active people have, and a matrix of labels by people."""
    from scipy import sparse

    found: dict[str, list[int]] = {}
    for person, (labels, is_active) in enumerate(zip(groups, active.tolist(), strict=False)):
        for label in set(labels) if is_active else ():
            found.setdefault(label, []).append(person)
    large = sorted(label for label, people in found.items() if len(people) >= LEAST_GROUP)
    people = np.array([person for label in large for person in found[label]], np.int32)
    starts = ragged.starts_of(np.array([len(found[label]) for label in large], np.int32))
    entries = np.ones(len(people), np.float32), people, starts
    return np.array(large, str), sparse.csr_array(entries, shape=(len(large), len(active)))
