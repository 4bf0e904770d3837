"""The steps of SimRank's random walk, and the evidence for a pair."""

from typing import Any, NamedTuple

import numpy as np

from .. import matrices

# For a pair with no item in common, so that indirectly related queries survive.
EVIDENCE_FLOOR = 0.25


class Walk(NamedTuple):
    """CSR arrays of float32: W(query, item), and W(item, query)."""

    out: Any
    back: Any

    def reversed(self) -> "Walk":
        return Walk(self.back, self.out)

    def among(self, queries: np.ndarray) -> "Walk":
        """That of these ascending queries, which are whole components, and of their items."""
        from scipy import sparse

        def narrowed(rows: Any, columns: np.ndarray, kept: np.ndarray) -> Any:
            shape = rows.shape[0], len(kept)
            return sparse.csr_array((rows.data, columns.astype(np.int32), rows.indptr), shape)

        out = self.out[queries]
        items, columns = np.unique(out.indices, return_inverse=True)
        back = self.back[items]
        places = queries.searchsorted(back.indices)
        return Walk(narrowed(out, columns, items), narrowed(back, places, queries))


def walk_of(clicks: Any, weighted: bool) -> Walk:
    edges = matrices.tidied(matrices.as_sparse(clicks))
    if edges.dtype.kind != "f" or not (np.isfinite(edges.data) & (edges.data > 0)).all():
        raise ValueError("Clicks must be finite and not negative.")
    edges.data = edges.data / edges.data.max(initial=0) if weighted else np.ones(edges.nnz)
    inward = edges.T.tocsr()
    return Walk(_steps(edges, _spread(inward)), _steps(inward, _spread(edges)))


def evidence_of(common: np.ndarray) -> np.ndarray:
    """1 - 2^-n for n common neighbours."""
    return np.maximum(1 - np.exp2(-common.astype(np.float32)), np.float32(EVIDENCE_FLOOR))


def _steps(edges: Any, spread: np.ndarray) -> Any:
    """W(a, b) = spread(b) w(a, b) / Σ w(a, ·)."""
    steps = edges.astype(np.float32)
    totals = edges.sum(axis=1).repeat(np.diff(edges.indptr))
    steps.data[:] = spread[edges.indices] * edges.data / np.maximum(totals, np.finfo(float).tiny)
    return steps


def _spread(edges: Any) -> np.ndarray:
    """exp(-variance) of each row's weights: a node whose edges agree is the better witness."""
    degrees = np.maximum(np.diff(edges.indptr), 1)
    return np.exp((edges.sum(axis=1) / degrees) ** 2 - edges.power(2).sum(axis=1) / degrees)
