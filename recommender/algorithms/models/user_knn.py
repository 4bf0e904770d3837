"""User-based neighbourhood prediction (Resnick and others, 1994)."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from .. import checks, ragged
from .base import NO_EVIDENCE, Because, Histories, Model, Predicted
from .baseline import Baseline, Centre, reasons
from .inputs import Matrix, Side, with_values
from .tables import Row, Table, strongest

NOBODY = np.empty(0, np.intp)


class Neighbourhood(NamedTuple):
    people: np.ndarray
    weights: np.ndarray
    selves: np.ndarray  # training rows that the history repeats, or has since added to


class Votes(NamedTuple):
    """By item."""

    sums: np.ndarray  # Σ w · value
    evidence: np.ndarray  # Σ |w|
    voters: np.ndarray


class UserKNN(Model):
    """The nearest people vote, each sharing n items with the history, at a weight w.

    On ratings, w is Pearson's correlation over the shared items, times n / (n + shrinkage). The
    prediction is baseline + Σ w · residual / (Σ |w| + damping), over the neighbours who rated the
    item. With `disagreement`, nearness is |w|: a dislike from one who reliably disagrees is a vote
    in favour. A negative w is shrunk twice, because people who chose the same few items are more
    often alike than opposed. `score` is the prediction before clipping.

    On implicit signals, w = n / (sqrt(|a| |u|) + shrinkage), and an item's score is the share of
    the neighbours' weight that holds it.

    Fewer than `min_people` voters count for nothing, since one vote would show one person's row.
    A training row that the history contains is no neighbour: it is the person, or adds nothing.
    """

    predicts = True

    def __init__(
        self,
        neighbours: int = 150,
        shrinkage: float = 25.0,
        min_people: int = 2,
        centre: Centre = "baseline",
        damping: float = 1.0,
        disagreement: bool = True,
    ) -> None:
        self.neighbours = checks.whole("neighbours", neighbours, least=1)
        self.shrinkage = checks.amount("shrinkage", shrinkage)
        self.min_people = checks.whole("min_people", min_people, least=1)
        self.centre, self.disagreement = centre, disagreement
        self.damping = checks.amount("damping", damping)

    def similarities(self, history: Matrix) -> Row:
        """The training rows that have a weight with one history, and those weights."""
        return self._candidates(next(self._rows(self._one(history).matrix)))[:2]

    def _fit(self, matrix: Matrix, side: Side) -> None:
        self.fitted["lengths"] = np.diff(matrix.indptr)
        if self.scale is None:
            matrix = with_values(matrix, np.ones(matrix.nnz))
        else:
            baseline = Baseline.of(matrix, self.scale, self.centre)
            self.fitted |= baseline._asdict()
            self.fitted["offsets"] = baseline.split(matrix)[0]
        self.fitted |= Table.of(matrix).arrays("person") | Table.of(matrix.tocsc()).arrays("holder")

    def _score(self, histories: Histories) -> np.ndarray:
        scores = np.zeros(histories.matrix.shape, np.float32)
        for row, history in enumerate(self._rows(histories.matrix)):
            scores[row] = self._lifts(history)
        if self.scale is not None:
            baseline = Baseline.among(self.fitted)
            scores += baseline.item_means[:-1] + baseline.split(histories.matrix)[0][:, None]
        return scores

    def _explain(self, history: Histories, items: np.ndarray) -> list[Because]:
        lifts = self._lifts(next(self._rows(history.matrix)))[items]
        why = [Because("people") if lift > 0 else NO_EVIDENCE for lift in lifts]
        return why if self.scale is None else reasons(self.fitted["item_means"], items, lifts, why)

    def _predict(self, histories: Histories, rows: np.ndarray, items: np.ndarray) -> Predicted:
        baseline, matrix = Baseline.among(self.fitted), histories.matrix
        means = baseline.item_means[items] + baseline.split(matrix)[0][rows]
        known = (items >= 0).nonzero()[0]
        known = known[ragged.stable_order(rows[known])]
        asking, firsts = np.unique(rows[known], return_index=True)
        for history, pairs in zip(
            self._rows(matrix[asking]), np.split(known, firsts)[1:], strict=True
        ):
            means[pairs] += self._lifts(history)[items[pairs]]
        return Predicted(means, baseline.deviations(matrix, rows, items))

    def _lifts(self, history: Row) -> np.ndarray:
        """What the neighbours add to each item."""
        near = self._nearest(history)
        return self._outcome(self._votes(near), near)

    def _nearest(self, history: Row, without: np.ndarray = NOBODY) -> Neighbourhood:
        people, weights, selves = self._candidates(history)
        weights[np.isin(people, without)] = 0
        kept = strongest(weights if self.disagreement else weights.clip(min=0), self.neighbours)
        return Neighbourhood(people[kept], weights[kept], selves)

    def _candidates(self, history: Row) -> Neighbourhood:
        items, own = history
        holders, values, counts = self._holders.entries(items, np.ones_like(own))
        lengths = self.fitted["lengths"]
        people, overlaps = ragged.tally(holders, len(lengths))
        is_self = overlaps == lengths[people]
        if self.scale is None:
            weights = overlaps / (np.sqrt(lengths[people] * float(len(items))) + self.shrinkage)
        else:
            places = np.empty(len(lengths), np.intp)
            places[people] = np.arange(len(people))
            places, own = places[holders], own.repeat(counts)
            is_self[places[own != values]] = False
            usual = self.fitted["item_means"][items].repeat(counts).astype(np.float64)
            weights = pearson(places, overlaps, own - usual, values - usual)
            weights *= (overlaps / (overlaps + self.shrinkage)) ** np.where(weights < 0, 2, 1)
        return Neighbourhood(people[~is_self], weights[~is_self], people[is_self])

    def _votes(self, near: Neighbourhood) -> Votes:
        items, values, lengths = self._people.entries(near.people, np.ones(len(near.people)))
        if self.scale is not None:
            values -= self.fitted["item_means"][items]
            values -= self.fitted["offsets"][near.people].repeat(lengths)
        weights = near.weights.repeat(lengths)
        terms = weights * values, np.abs(weights), None
        return Votes(*(np.bincount(items, term, self.item_count) for term in terms))

    def _outcome(self, votes: Votes, near: Neighbourhood) -> np.ndarray:
        total = near.weights.sum() if self.scale is None else votes.evidence + self.damping
        return np.where(votes.voters >= self.min_people, votes.sums / (total + 1e-30), 0)

    def _rows(self, matrix: Matrix) -> Iterator[Row]:
        for start, stop in pairwise(matrix.indptr.tolist()):
            items, values = matrix.indices[start:stop], matrix.data[start:stop]
            yield (items[values > 0], values[values > 0]) if self.scale is None else (items, values)

    @cached_property
    def _people(self) -> Table:
        """Each person's items and ratings."""
        return Table.saved_in(self.fitted, "person")

    @cached_property
    def _holders(self) -> Table:
        """Each item's people and ratings."""
        return Table.saved_in(self.fitted, "holder")


def pearson(groups: np.ndarray, sizes: np.ndarray, x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The correlation of x and y within each group; 0 where either is constant."""
    x, y = (z - (np.bincount(groups, z, len(sizes)) / sizes)[groups] for z in (x, y))
    xy, xx, yy = (np.bincount(groups, z, len(sizes)) for z in (x * y, x * x, y * y))
    correlations = xy / (np.sqrt(xx * yy) + 1e-30)
    return np.where(np.abs(correlations) > 1e-6, correlations, 0)  # less is rounding error
