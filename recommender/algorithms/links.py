"""Links between items as vectors: A ≈ T S Dᵀ, and each item is its row of T S (Efron and Geisler).

A link matrix is square and sparse, with a row for each source.
"""

from typing import Any, NamedTuple

import numpy as np

DIRECTIONS = ("out", "in", "both", "either")
EXACT_UP_TO = 600  # items
ITERATIONS, SPARE_COLUMNS = 3, 16
MOST_CELLS = 16_000_000  # of the vectors, which bounds the rank of a large catalogue
# An item that keeps less of its squared length than this would point wherever rounding sent it.
LEAST_KEPT = 1e-4
LEAST_COSINE = 1e-3  # anything less is rounding


class Weighting(NamedTuple):
    """How links become the matrix that is decomposed. The defaults leave them as they are."""

    # What describes an item: its out-links, its in-links, both side by side, or either as one.
    direction: str = "out"
    # A column counts log((1 + items) / its entries) to this power, so a link to a hub says little.
    idf: float = 0.0
    # The weight of a link from each item to itself, which makes linked items alike.
    own: float = 0.0
    # Whether rows get unit length first, so that hubs do not take the leading dimensions.
    balanced: bool = False


class Decomposition(NamedTuple):
    rows: np.ndarray  # T S, float32, the strongest dimension first
    values: np.ndarray  # S
    lengths: np.ndarray  # of the rows before truncation, squared

    def vectors(self, rank: int, power: float) -> np.ndarray:
        """Unit rows of T S^power, or zeros for an item of which nothing is left."""
        rank = _past_ties(self.values, rank)
        rows = self.rows[:, :rank]
        is_kept = np.vecdot(rows, rows) > LEAST_KEPT * self.lengths
        rows = rows * (self.values[:rank] ** (power - 1)).astype(np.float32)
        rows *= (is_kept / np.sqrt(np.vecdot(rows, rows)).clip(min=1e-20))[:, None]
        return rows


def link_matrix(sources: np.ndarray, targets: np.ndarray, items: int) -> Any:
    """From positions. An entry counts how often the link was stated. None leads to itself."""
    from scipy import sparse

    apart = sources != targets
    at = sources[apart].astype(np.int32), targets[apart].astype(np.int32)
    return sparse.csr_array((np.ones(len(at[0]), np.float32), at), shape=(items, items))


def described(links: Any, weighting: Weighting) -> Any:
    """A row for each item. Repeating a link adds to it ever less."""
    from scipy import sparse

    links = links.astype(np.float32)
    links.data = np.log2(1 + links.data)
    either = links.maximum(links.T)
    blocks = {"out": [links], "in": [links.T], "both": [links, links.T], "either": [either]}
    own = sparse.diags_array(weighting.own * (either.sum(axis=1) > 0), dtype=np.float32)
    return weighted(sparse.hstack([b + own for b in blocks[weighting.direction]], "csr"), weighting)


def weighted(rows: Any, weighting: Weighting) -> Any:
    rows = rows.tocsr().astype(np.float32)
    entries = np.diff(rows.indptr)
    holders = np.bincount(rows.indices)[rows.indices]
    rows.data *= np.log((1 + np.count_nonzero(entries)) / holders) ** weighting.idf
    if weighting.balanced:
        rows.data /= np.sqrt((rows * rows).sum(axis=1)).repeat(entries)
    return rows


def most_rank(items: int) -> int:
    return max(MOST_CELLS // max(items, 1), 2)


def decomposed(rows: Any, rank: int) -> Decomposition:
    """Exact for few items, and otherwise by subspace iteration (Halko and others, 2011)."""
    count, rank = rows.shape[0], min(rank, most_rank(rows.shape[0]))
    if count <= EXACT_UP_TO:
        squares, left = _strongest((rows @ rows.T).toarray())
        rank = _past_ties(np.sqrt(squares), rank)
    else:
        columns = rows.T.tocsr()
        basis = np.random.default_rng(0).standard_normal((count, rank + SPARE_COLUMNS), np.float32)
        for _ in range(ITERATIONS):
            basis = _orthonormal(rows @ (columns @ basis))
        squares, turn = _strongest(basis.T @ (rows @ (columns @ basis)))
        left = basis @ turn[:, :rank]
    values = np.sqrt(squares[:rank])
    return Decomposition(left[:, :rank] * values, values, (rows * rows).sum(axis=1))


def _past_ties(values: np.ndarray, rank: int) -> int:
    """A cut among equal values would keep an arbitrary few, and tell like items apart."""
    return int(np.count_nonzero(values >= values[:rank].min(initial=np.inf) * (1 - 1e-5)))


def _orthonormal(columns: np.ndarray) -> np.ndarray:
    """By LU and then the Gram matrix: several times faster than QR, and as safe here."""
    from scipy.linalg import lu

    columns = lu(columns, permute_l=True, overwrite_a=True, check_finite=False)[0]
    squares, turn = _strongest(columns.T @ columns)
    return columns @ (turn / np.sqrt(squares))


def _strongest(gram: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The eigenvalues that stand clear of rounding, largest first, and their vectors."""
    values, vectors = np.linalg.eigh(gram.astype(np.float64))
    kept = np.flatnonzero(values > 1e-7 * values.max(initial=0))[::-1]
    return values[kept].astype(np.float32), vectors[:, kept].astype(np.float32)
