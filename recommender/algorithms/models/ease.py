"""Embarrassingly shallow autoencoder (Steck): each item regressed on all the others."""

import numpy as np

from .. import checks, ragged
from .inputs import Matrix
from .item_weights import ItemWeights
from .tables import Table, strongest, strongest_by_row

CELLS_AT_ONCE = 1 << 18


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
        from ..kernels.running import share_out
        from .inverse import inverse_gram

        counts = np.bincount(signals.indices, minlength=self.item_count)
        covered = strongest(counts, self.most_items)
        covered = covered[counts[covered].argsort(kind="stable")].astype(np.int32)
        energy = np.square(signals.data).mean(dtype=np.float64) if signals.nnz else 1
        inverse = inverse_gram(signals[:, covered], self.regularisation * energy)
        factors = -1 / inverse.diagonal()
        np.fill_diagonal(inverse, 0)

        def pruned(rows: np.ndarray) -> tuple[np.ndarray, ...]:
            """Many rows at once, since NumPy then lets other threads run."""
            weights = inverse[rows]
            weights *= factors
            lengths, places, kept = strongest_by_row(weights, self.neighbours)
            return lengths, covered.take(places), kept

        by_item = np.array_split(covered.argsort(), inverse.size // CELLS_AT_ONCE + 1)
        found, columns, weights = map(np.concatenate, zip(*share_out(pruned, by_item), strict=True))
        lengths = np.zeros(self.item_count, np.int32)
        lengths[np.sort(covered)] = found
        return Table(ragged.starts_of(lengths), columns, weights)
