"""The inverse of a regularised Gram matrix, in float32, grown in the memory of its result.

With the inverse P of the leading block known, more rows [B, C] are added by bordering:

    W = B P,  S = C − B Wᵀ,  V = S⁻¹ W,  and the inverse is [[P + WᵀV, −Vᵀ], [−V, S⁻¹]].

Two thirds of that work are the products with B, which is sparse as long as the items are small.
The dense rows that remain are added at once; if all are dense, that is plain Cholesky inversion.
"""

from collections.abc import Callable

import numpy as np
from scipy import sparse
from scipy.linalg import lapack
from threadpoolctl import threadpool_limits

from ..kernels.products import dealt, sparse_times_dense
from ..kernels.running import run_all, share_out, thread_count
from .inputs import Matrix

STEP, TILE = 768, 256
MOST_DENSITY = 0.5  # beyond which a dense product is as fast
LEAST_RIDGE = 1e-5  # of the largest diagonal entry: float32 would lose a smaller one


def inverse_gram(matrix: Matrix, ridge: float, step: int = STEP) -> np.ndarray:
    """(XᵀX + ridge · I)⁻¹. It is fastest when the columns with fewest entries come first."""
    size, by_item = matrix.shape[1], matrix.T.tocsr()
    ridge = max(ridge, LEAST_RIDGE * np.bincount(matrix.indices, matrix.data**2, 1).max())
    inverse, done = np.zeros((size, size), np.float32), 0
    # NumPy and SciPy each have a BLAS, whose idle threads would spin against ours and each other.
    with threadpool_limits(1, "blas"):
        while size - done > step:
            rows = _gram_rows(by_item[done : done + step], matrix[:, : done + step])
            if rows.nnz > MOST_DENSITY * step * (done + step):
                break
            inverse[done : done + step, done : done + step] = rows[:, done:].toarray()
            _border(inverse[: done + step, : done + step], rows[:, :done], ridge)
            done += step
        rest, remaining = inverse[done:], by_item[done:]
        _by_tile(len(rest), lambda tile: (remaining[tile] @ matrix).toarray(out=rest[tile]))
        if done:
            _border(inverse, rest[:, :done], ridge)
    if size and not done:
        _invert(inverse, ridge)
    return inverse


def _gram_rows(left: Matrix, right: Matrix) -> Matrix:
    tiles = [left[start : start + TILE // 2] for start in range(0, left.shape[0], TILE // 2)]
    return sparse.vstack(share_out(lambda tile: tile @ right, tiles), "csr")


def _border(square: np.ndarray, border: Matrix | np.ndarray, ridge: float) -> None:
    """From P and C on the diagonal of `square`, to the whole inverse."""
    done = border.shape[1]
    known, corner = square[:done, :done], square[done:, done:]
    if not done:
        _invert(corner, ridge)
        return
    solved = _product(border, known)
    corner -= _product(border, solved.T)
    _invert(corner, ridge)
    scaled = _product(corner, solved)

    def update(tile: slice) -> None:
        known[tile, : tile.stop] += solved[:, tile].T @ scaled[:, : tile.stop]

    _by_tile(done, update)
    np.negative(scaled, out=square[done:, :done])
    _mirror_lower(square)


def _product(left: Matrix | np.ndarray, right: np.ndarray) -> np.ndarray:
    if not isinstance(left, np.ndarray):
        return sparse_times_dense(left, right, thread_count(None))
    product = np.empty((len(left), right.shape[1]), np.float32)
    _by_tile(right.shape[1], lambda tile: np.matmul(left, right[:, tile], out=product[:, tile]))
    return product


def _invert(square: np.ndarray, ridge: float) -> None:
    """In place. LAPACK copies only a block that is not contiguous."""
    square[np.diag_indices(len(square))] += ridge
    factor, failed = lapack.spotrf(square.T, clean=False, overwrite_a=True)
    if failed:
        raise ValueError("The regularisation is too weak for this matrix.")
    square[:] = lapack.spotri(factor, overwrite_c=True)[0].T
    _mirror_lower(square)


def _mirror_lower(square: np.ndarray) -> None:
    def mirror(tile: slice) -> None:
        square[tile, tile] = np.tril(square[tile, tile]) + np.tril(square[tile, tile], -1).T
        square[: tile.start, tile] = square[tile, : tile.start].T

    _by_tile(len(square), mirror)


def _by_tile(length: int, job: Callable[[slice], object]) -> None:
    def run(starts: range) -> None:
        for start in starts:
            job(slice(start, start + TILE))

    run_all(run, dealt(range(0, length, TILE), thread_count(None)))
