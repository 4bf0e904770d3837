"""The inverse of a regularised Gram matrix, in float32, grown in the memory of its result.

With the inverse P of the leading block known, more rows [B, C] are added by bordering:

    W = B P,  S = C − B Wᵀ,  V = S⁻¹ W,  and the inverse is [[P + WᵀV, −Vᵀ], [−V, S⁻¹]].

Two thirds of that work are the products with B, which is sparse as long as the items are small.
The dense rows that remain are added at once; if all are dense, that is plain Cholesky inversion.
"""

from collections.abc import Callable

import numpy as np
from scipy.linalg import lapack

from ..blas import one_blas_thread
from ..kernels.products import Gram, Strips
from ..kernels.running import share_out
from .inputs import Matrix

STEP, TILE = 384, 256
MOST_DENSITY = 0.5  # beyond which a dense product is as fast
LEAST_RIDGE = 1e-5  # of the largest diagonal entry: float32 would lose a smaller one


def inverse_gram(matrix: Matrix, ridge: float, step: int = STEP) -> np.ndarray:
    """(XᵀX + ridge · I)⁻¹. It is fastest when the columns with fewest entries come first.

    `step` is a multiple of `PANEL`.
    """
    size, gram = matrix.shape[1], Gram.of(matrix)
    ridge = max(ridge, LEAST_RIDGE * np.bincount(matrix.indices, matrix.data**2, 1).max())
    inverse, done = np.zeros((size, size), np.float32), 0
    # NumPy and SciPy each have a BLAS, whose idle threads would spin against ours and each other.
    with one_blas_thread():
        for stop in (*range(step, size, step), size):
            gram.fill(range(done, stop), inverse)
            rows = inverse[done:stop, :stop]
            if size <= step or np.count_nonzero(rows != 0) > MOST_DENSITY * rows.size:
                gram.fill(range(stop, size), inverse)
                break
            border = Strips.of(inverse[done:stop], done)
            solved = border.times_transposed(inverse, symmetric=True)
            rows[:, done:] -= border.times_transposed(solved)
            _border(inverse[:stop, :stop], solved, ridge)
            done = stop
        if 0 < done < size:
            _mirror_lower(inverse[:done, :done])
            solved = _product(inverse[done:, :done], inverse[:done, :done])
            inverse[done:, done:] -= _product(inverse[done:, :done], solved.T)
            _border(inverse, solved, ridge)
    if done:
        _mirror_lower(inverse)
    elif size:
        _invert(inverse, ridge)
    return inverse


def _border(square: np.ndarray, solved: np.ndarray, ridge: float) -> None:
    """From W, and P and S on the diagonal of `square`, to the inverse's lower tiles."""
    done = solved.shape[1]
    known, corner = square[:done, :done], square[done:, done:]
    _invert(corner, ridge)
    scaled = _product(corner, solved)

    def update(tile: slice) -> None:
        known[tile, : tile.stop] += solved[:, tile].T @ scaled[:, : tile.stop]

    _by_tile(done, update)
    np.negative(scaled, out=square[done:, :done])


def _product(left: np.ndarray, right: np.ndarray) -> np.ndarray:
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
    """The last comes first, since in a triangle it is the largest."""
    share_out(job, [slice(start, start + TILE) for start in range(0, length, TILE)][::-1])
