"""What the models that learn a weight from each item to a few others have in common."""

from functools import cached_property
from typing import ClassVar

import numpy as np

from .base import NO_EVIDENCE, Because, Histories, Model
from .inputs import Matrix, Side, appeal, entry_rows, with_values
from .tables import Table


class ItemWeights(Model):
    """An item's score is the sum, over the history, of signal × weight."""

    combine: ClassVar[np.ufunc] = np.add
    strengths: bool = False

    def _learn(self, signals: Matrix) -> Table:
        """A row for each item that may be held, from positive signals."""
        raise NotImplementedError

    def _fit(self, matrix: Matrix, side: Side) -> None:
        signals = with_values(matrix, self._signals(matrix))
        if not signals.data.all():
            signals = signals.copy()
            signals.eliminate_zeros()
        self.fitted.update(self._learn(signals).arrays("item"))

    def _score(self, histories: Histories) -> np.ndarray:
        matrix = histories.matrix
        cells, amounts, lengths = self._table.entries(matrix.indices, self._signals(matrix))
        if matrix.shape[0] > 1:
            cells = cells + (entry_rows(matrix) * self.item_count).repeat(lengths)
        scores = np.zeros(matrix.shape, np.float32)
        self.combine.at(scores.reshape(-1), cells, amounts)
        return scores

    def _explain(self, history: Histories, items: np.ndarray) -> list[Because]:
        held = history.matrix.indices
        sources = self._table.strongest_rows(held, self._signals(history.matrix), items).tolist()
        return [NO_EVIDENCE if at < 0 else Because("item", int(held[at])) for at in sources]

    def _signals(self, matrix: Matrix) -> np.ndarray:
        return appeal(matrix.data, self.scale, self.strengths)

    @cached_property
    def _table(self) -> Table:
        return Table.saved_in(self.fitted, "item")
