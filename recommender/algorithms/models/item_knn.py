"""Item-based neighbourhood prediction (Sarwar and others, 2001; Koren, 2008)."""

import numpy as np

from .. import checks, ragged
from ..memberships import related_items
from .base import Because, Histories, Predicted
from .baseline import Baseline, Centre, reasons
from .inputs import Matrix, Side, entry_rows, with_values
from .item_weights import ItemWeights
from .tables import Table

BLOCK_CELLS, BLOCK_PAIRS = 1 << 17, 1 << 10  # so that `predict` works within the cache
IMPLICIT_SHRINKAGE, RATED_SHRINKAGE = 25.0, 100.0
TINY = np.float32(1e-30)


class ItemKNN(ItemWeights):
    """Two items that share n people, at least `min_overlap`, have a weight w.

    On implicit signals, each held item j adds to its nearest items i, chosen by cosine,
    w = n / (|j|^(1 − beta) |i|^beta + shrinkage).

    On ratings, w is the cosine of the shared people's residuals, times n / (n + shrinkage). The
    prediction is baseline + Σ w · residual / (Σ |w| + damping), over those of the item's nearest
    that the person rated. With `disagreement`, items that are rated oppositely count as near.
    `score` is the prediction before clipping.
    """

    predicts = True

    def __init__(
        self,
        neighbours: int = 128,
        shrinkage: float | None = None,
        min_overlap: int = 2,
        beta: float = 0.5,
        strengths: bool = False,
        centre: Centre = "baseline",
        damping: float = 0.5,
        disagreement: bool = True,
    ) -> None:
        self.neighbours = checks.whole("neighbours", neighbours, least=1)
        self.shrinkage = None if shrinkage is None else checks.amount("shrinkage", shrinkage)
        self.min_overlap = checks.whole("min_overlap", min_overlap, least=1)
        self.beta, self.strengths = checks.amount("beta", beta), strengths
        self.centre, self.disagreement = centre, disagreement
        self.damping = checks.amount("damping", damping)

    @property
    def _shrinkage(self) -> float:
        usual = IMPLICIT_SHRINKAGE if self.scale is None else RATED_SHRINKAGE
        return usual if self.shrinkage is None else self.shrinkage

    def _learn(self, signals: Matrix) -> Table:
        k = min(self.neighbours, max(self.item_count, 1))
        near = related_items(signals, ["l2"], k, self.min_overlap)["l2"]
        found = near.items >= 0
        lengths, items = found.sum(axis=1), near.items[found]
        sizes = np.bincount(signals.indices, minlength=self.item_count).clip(1).astype(np.float32)
        norms = (sizes ** (1 - self.beta)).repeat(lengths) * (sizes**self.beta).take(items)
        weights = near.overlaps[found].astype(np.float32) / (norms + self._shrinkage)
        return Table(ragged.starts_of(lengths), items, weights)

    def _fit(self, matrix: Matrix, side: Side) -> None:
        if self.scale is None:
            super()._fit(matrix, side)
            return
        from scipy import sparse

        from ..kernels.correlation import correlated_items

        baseline, items = Baseline.of(matrix, self.scale, self.centre), self.item_count
        k = min(self.neighbours, max(items, 1))
        residuals = with_values(matrix, baseline.split(matrix)[1])
        nearest, weights = correlated_items(
            residuals, k, self._shrinkage, self.min_overlap, self.disagreement
        )
        # `predict` reads the weights by the item asked about, and `score` by the item rated.
        used = weights != 0
        entries = weights[used], nearest[used], ragged.starts_of(used.sum(axis=1))
        by_rated = Table.of(sparse.csr_array(entries, shape=(items, items)).tocsc())
        self.fitted = {"nearest": nearest, "weights": weights}
        self.fitted |= baseline._asdict() | by_rated.arrays("item")

    def _score(self, histories: Histories) -> np.ndarray:
        if self.scale is None:
            return super()._score(histories)
        baseline = Baseline.among(self.fitted)
        offsets, residuals = baseline.split(histories.matrix)
        lifts = self._lifts(histories.matrix, residuals)
        return lifts + baseline.item_means[:-1] + offsets[:, None]

    def _explain(self, history: Histories, items: np.ndarray) -> list[Because]:
        why = super()._explain(history, items)
        if self.scale is None:
            return why
        lifts = self._lifts(history.matrix, self._signals(history.matrix))[0, items]
        return reasons(self.fitted["item_means"], items, lifts, why)

    def _predict(self, histories: Histories, rows: np.ndarray, items: np.ndarray) -> Predicted:
        baseline, matrix = Baseline.among(self.fitted), histories.matrix
        offsets, residuals = baseline.split(matrix)
        means = baseline.item_means.take(items) + offsets.take(rows)
        known = (items >= 0).nonzero()[0]
        known = known[ragged.stable_order(rows.take(known))]
        means[known] += self._lifts_at(matrix, residuals, rows.take(known), items.take(known))
        return Predicted(means, baseline.deviations(matrix, rows, items))

    def _signals(self, matrix: Matrix) -> np.ndarray:
        if self.scale is None:
            return super()._signals(matrix)
        return Baseline.among(self.fitted).split(matrix)[1]

    def _lifts(self, matrix: Matrix, residuals: np.ndarray) -> np.ndarray:
        """What the neighbours add to the baseline, for every item."""
        cells, weights, lengths = self._table.entries(matrix.indices, np.ones_like(residuals))
        cells = cells + (entry_rows(matrix) * self.item_count).repeat(lengths)
        votes, evidence = np.zeros((2, matrix.shape[0] * self.item_count), np.float32)
        np.add.at(votes, cells, weights * residuals.repeat(lengths))
        np.add.at(evidence, cells, np.abs(weights))
        return self._damped(votes, evidence).reshape(matrix.shape)

    def _lifts_at(
        self, matrix: Matrix, residuals: np.ndarray, rows: np.ndarray, items: np.ndarray
    ) -> np.ndarray:
        """The same for some pairs, by ascending row, laying out a few histories at a time."""
        width = max(self.item_count, 1)
        height = max(BLOCK_CELLS // width, 1)
        block = np.zeros(min(height, matrix.shape[0]) * width, np.float32)
        places = entry_rows(matrix) % height * width + matrix.indices
        marked = np.where(residuals == 0, TINY, residuals)  # so that zero means unrated
        corners = (rows % height * width).astype(np.int32)[:, None]
        votes, evidence = np.empty((2, len(rows)), np.float32)
        start = 0
        while start < len(rows):
            top = int(rows[start]) // height * height
            bottom = min(top + height, matrix.shape[0])
            held = slice(matrix.indptr[top], matrix.indptr[bottom])
            pairs = slice(start, min(start + BLOCK_PAIRS, int(rows.searchsorted(np.int32(bottom)))))
            cells = self.fitted["nearest"].take(items[pairs], axis=0)
            cells += corners[pairs]
            block[places[held]] = marked[held]
            theirs = block.take(cells, mode="wrap")
            block[places[held]] = 0
            weights = self.fitted["weights"].take(items[pairs], axis=0)
            votes[pairs] = np.vecdot(weights, theirs)
            np.not_equal(theirs, 0, out=theirs)
            evidence[pairs] = np.vecdot(np.abs(weights, out=weights), theirs)
            start = pairs.stop
        return self._damped(votes, evidence)

    def _damped(self, votes: np.ndarray, evidence: np.ndarray) -> np.ndarray:
        return votes / (evidence + (self.damping + TINY))
