"""Association rules between pairs of items: "often taken with"."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np

from .. import checks
from .inputs import Matrix
from .item_weights import ItemWeights
from .tables import Row, Table, product_rows


class Rule(NamedTuple):
    support: int  # people who hold both
    confidence: float  # the share of the first item's people who hold the second
    lift: float  # confidence, over the share of everyone who holds the second


class Association(ItemWeights):
    """An item scores the confidence, or the lift, of the best rule from an item of the basket.

    A rule needs `least_support` people and a lift of at least 1.
    """

    combine = np.maximum

    def __init__(
        self,
        measure: Literal["confidence", "lift"] = "confidence",
        least_support: int = 2,
        neighbours: int = 100,
    ) -> None:
        if measure not in ("confidence", "lift"):
            raise ValueError(f"measure must be confidence or lift, not {measure!r}.")
        self.measure = measure
        self.least_support = checks.whole("least_support", least_support, least=1)
        self.neighbours = checks.whole("neighbours", neighbours, least=1)

    def rule(self, held: int, item: int) -> Rule | None:
        """The figures of `held → item`, if that rule was kept."""
        held = checks.index("held", held, self.item_count)
        items, weights, _ = self._table.entries(np.array([held]), np.ones(1))
        if item not in items:
            return None
        weight, count = weights[items == item][0], self.fitted["counts"][held]
        share = self.fitted["shares"][item]
        support = round(count * (weight * share if self.measure == "lift" else weight))
        return Rule(support, float(support / count), float(support / count / share))

    def _learn(self, signals: Matrix) -> Table:
        counts = np.bincount(signals.indices, minlength=self.item_count)
        people = max(int(np.count_nonzero(np.diff(signals.indptr))), 1)
        self.fitted.update(counts=counts, shares=counts / people)
        return Table.of_strongest(self._rules(signals, counts, people), self.neighbours)

    def _rules(self, baskets: Matrix, counts: np.ndarray, people: int) -> Iterator[Row]:
        for count, (items, support) in zip(counts, product_rows(baskets, baskets), strict=True):
            lift = support.astype(np.float64) * people / (count * counts[items])
            kept = (support >= self.least_support) & (lift >= 1)
            yield items[kept], lift[kept] if self.measure == "lift" else support[kept] / count

    def _signals(self, matrix: Matrix) -> np.ndarray:
        return np.sign(super()._signals(matrix))
