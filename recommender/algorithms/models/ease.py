"""Embarrassingly shallow autoencoder (Steck): each item regressed on all the others."""

from collections.abc import Iterator
from itertools import chain

import numpy as np

from .. import checks
from .inputs import Matrix
from .item_weights import ItemWeights
from .tables import Row, Table, strongest

ROWS_AT_ONCE = 16


class Ease(ItemWeights):
    """P = (XᵀX + λI)⁻¹ and B = −P / diag(P), with a zero diagonal.

    λ is `regularisation` times the mean square signal, which is 1 for plain ones.

    Time is cubic in items and memory is quadratic, so only the `most_items` that most people hold
    are covered. Each keeps the `neighbours` weights of its row that are furthest from zero.
    """

    def __init__(
        self,
        regularisation: float = 200.0,
        most_items: int = 10_000,
        neighbours: int = 400,
        strengths: bool = False,
    ) -> None:
        if not regularisation > 0:
            raise ValueError(f"regularisation must be positive, not {regularisation!r}.")
        self.regularisation, self.strengths = regularisation, strengths
        self.most_items = checks.whole("most_items", most_items, least=1)
        self.neighbours = checks.whole("neighbours", neighbours, least=1)

    def _learn(self, signals: Matrix) -> Table:
        return Table.of_strongest(self._rows(signals), self.neighbours)

    def _rows(self, signals: Matrix) -> Iterator[Row]:
        from ..kernels.running import share_out
        from .inverse import inverse_gram

        counts = np.bincount(signals.indices, minlength=self.item_count)
        covered = strongest(counts, self.most_items)
        covered = covered[counts[covered].argsort(kind="stable")].astype(np.int32)
        energy = np.square(signals.data).mean(dtype=np.float64) if signals.nnz else 1
        inverse = inverse_gram(signals[:, covered], self.regularisation * energy)
        factors = -1 / inverse.diagonal()
        np.fill_diagonal(inverse, 0)

        def contenders(start: int) -> list[Row]:
            """Many rows at once, since NumPy then lets other threads run."""
            weights = inverse[start : start + ROWS_AT_ONCE] * factors
            sizes, cut = np.abs(weights), max(len(covered) - self.neighbours, 0)
            strong = sizes >= np.partition(sizes, cut)[:, [cut]]
            places = map(np.flatnonzero, strong)
            return [(covered[at], row[at]) for row, at in zip(weights, places, strict=True)]

        found = share_out(contenders, range(0, len(covered), ROWS_AT_ONCE))
        rows = dict(zip(covered.tolist(), chain.from_iterable(found), strict=True))
        for item in range(self.item_count):
            yield rows.get(item, (covered[:0], factors[:0]))
