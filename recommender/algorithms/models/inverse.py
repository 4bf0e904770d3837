"""The inverse of a regularised Gram matrix, in float32, grown in the memory of its result.

With the inverse P of the leading block known, more rows [B, C] are added by bordering:

    W = B P,  S = C − B Wᵀ,  V = S⁻¹ W,  and the inverse is [[P + WᵀV, −Vᵀ], [−V, S⁻¹]].

Two thirds of that work are the products with B, which is sparse as long as the items are small.
The dense rows that remain are added at once; if all are dense, that is plain Cholesky inversion.
"""

import numpy as np
from scipy.linalg import lapack

from .inputs import Matrix

STEP = TILE = 512
MOST_DENSITY = 0.3  # beyond which a dense product is as fast
LEAST_RIDGE = 1e-5  # of the largest diagonal entry: float32 would lose a smaller one


def inverse_gram(matrix: Matrix, ridge: float, step: int = STEP) -> np.ndarray:
    """(XᵀX + ridge · I)⁻¹. It is fastest when the columns with fewest entries come first."""
    size, by_item = matrix.shape[1], matrix.T.tocsr()
    ridge = max(ridge, LEAST_RIDGE * np.bincount(matrix.indices, matrix.data**2, 1).max())
    inverse, done = np.zeros((size, size), np.float32), 0
    while size - done > step:
        rows = by_item[done : done + step] @ matrix[:, : done + step]
        if rows.nnz > MOST_DENSITY * step * (done + step):
            break
        inverse[done : done + step, done : done + step] = rows[:, done:].toarray()
        _border(inverse[: done + step, : done + step], rows[:, :done], ridge)
        done += step
    for start in range(done, size, TILE):
        (by_item[start : start + TILE] @ matrix).toarray(out=inverse[start : start + TILE])
    if size:
        _border(inverse, inverse[done:, :done], ridge)
    return inverse


def _border(square: np.ndarray, border: Matrix | np.ndarray, ridge: float) -> None:
    """From P and C on the diagonal of `square`, to the whole inverse."""
    done = border.shape[1]
    corner = square[done:, done:]
    corner[np.diag_indices(len(corner))] += ridge
    if not done:
        _invert(corner)
        return
    solved = _product(border, square[:done, :done])
    corner -= _product(border, solved.T)
    _invert(corner)
    scaled = corner @ solved
    for start in range(0, done, TILE):
        stop = min(start + TILE, done)
        square[start:stop, :stop] += solved[:, start:stop].T @ scaled[:, :stop]
    np.negative(scaled, out=square[done:, :done])
    _mirror_lower(square)


def _product(left: Matrix | np.ndarray, right: np.ndarray) -> np.ndarray:
    if isinstance(left, np.ndarray):
        return left @ right
    from ..kernels.products import sparse_times_dense

    return sparse_times_dense(left, right)


def _invert(square: np.ndarray) -> None:
    """In place. LAPACK copies only a block that is not contiguous."""
    factor, failed = lapack.spotrf(square.T, clean=False, overwrite_a=True)
    if failed:
        raise ValueError("The regularisation is too weak for this matrix.")
    square[:] = lapack.spotri(factor, overwrite_c=True)[0].T
    _mirror_lower(square)


def _mirror_lower(square: np.ndarray) -> None:
    for start in range(0, len(square), 128):
        span = slice(start, start + 128)
        square[span, span] = np.tril(square[span, span]) + np.tril(square[span, span], -1).T
        square[:start, span] = square[span, :start].T
