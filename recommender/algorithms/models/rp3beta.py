"""A three-step random walk that discounts popularity (Paudel and others, 2016)."""

import numpy as np

from .. import checks
from .inputs import Matrix, entry_rows, with_values
from .item_weights import ItemWeights
from .tables import Table, product_rows


class RP3Beta(ItemWeights):
    """W(i, j) = Σ over people u of (P(u | i) P(j | u))^alpha / (people who hold j)^beta."""

    def __init__(
        self, alpha: float = 0.8, beta: float = 0.3, neighbours: int = 200, strengths: bool = False
    ) -> None:
        self.alpha, self.beta, self.strengths = alpha, beta, strengths
        self.neighbours = checks.whole("neighbours", neighbours, least=1)

    def _learn(self, signals: Matrix) -> Table:
        people, items, values = entry_rows(signals), signals.indices, signals.data
        to_person = (values / np.bincount(items, values)[items]) ** self.alpha
        to_item = (values / np.bincount(people, values)[people]) ** self.alpha
        to_item /= np.bincount(items)[items] ** float(self.beta)
        rows = product_rows(with_values(signals, to_person), with_values(signals, to_item))
        return Table.of_strongest(rows, self.neighbours)
