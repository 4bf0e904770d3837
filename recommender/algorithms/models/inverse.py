"""The inverse of a regularised Gram matrix, in float32 and in the memory of its result."""

import numpy as np
from scipy.linalg import lapack

from .inputs import Matrix

BLOCK = 256
LEAST_RIDGE = 1e-6  # of the largest diagonal entry: float32 would lose a smaller one


def inverse_gram(matrix: Matrix, ridge: float) -> np.ndarray:
    """(XᵀX + ridge · I)⁻¹, by Cholesky factorisation."""
    size = matrix.shape[1]
    gram, by_item = np.zeros((size, size), np.float32), matrix.T.tocsr()
    if not size:
        return gram
    for start in range(0, size, BLOCK):
        (by_item[start : start + BLOCK] @ matrix).toarray(out=gram[start : start + BLOCK])
    gram.flat[:: size + 1] += max(ridge, LEAST_RIDGE * gram.diagonal().max())
    factor, failed = lapack.spotrf(gram.T, lower=True, clean=False, overwrite_a=True)
    if failed:
        raise ValueError("The regularisation is too weak for this matrix.")
    inverse = lapack.spotri(factor, lower=True, overwrite_c=True)[0].T
    _mirror_upper(inverse)
    return inverse


def _mirror_upper(square: np.ndarray) -> None:
    for start in range(0, len(square), BLOCK):
        span, rest = slice(start, start + BLOCK), slice(start + BLOCK, None)
        square[span, span] = np.triu(square[span, span]) + np.triu(square[span, span], 1).T
        square[rest, span] = square[span, rest].T
