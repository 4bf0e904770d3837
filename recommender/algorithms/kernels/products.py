"""A sparse matrix times a dense one, a panel of columns at a time so that it stays in cache."""

from typing import Any

import numpy as np

from . import vectors
from .running import aligned_zeros, kernel, run_all

PANEL = 64


def dealt(work: range, threads: int) -> list[range]:
    """A share for each thread, like cards, so that work which grows along the range evens out."""
    return [work[first::threads] for first in range(threads)]


def sparse_times_dense(matrix: Any, dense: np.ndarray, threads: int) -> np.ndarray:
    """CSR times any 2-D view, in float32."""
    rows, (inner, width) = matrix.shape[0], dense.shape
    product = np.empty((rows, width), np.float32)
    entries = matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32), matrix.data

    def fill(starts: range) -> None:
        panel, sums = (aligned_zeros(n * PANEL, np.float32).reshape(n, -1) for n in (inner, rows))
        for start in starts:
            count = min(PANEL, width - start)
            panel[:, :count] = dense[:, start : start + count]
            _multiply(*entries, panel, sums, vectors.blocks_of(panel))
            product[:, start : start + count] = sums[:, :count]

    run_all(fill, dealt(range(0, width, PANEL), threads))
    return product


@kernel
def _multiply(
    starts: np.ndarray,
    columns: np.ndarray,
    values: np.ndarray,
    panel: np.ndarray,
    sums: np.ndarray,
    blocks: tuple[int, ...],
) -> None:
    for row in range(len(sums)):
        total = vectors.times(np.float32(0), vectors.load(panel, 0, blocks))
        for at in range(starts[row], starts[row + 1]):
            term = vectors.times(values[at], vectors.load(panel, columns[at], blocks))
            total = vectors.plus(total, term)
        vectors.store(sums, row, total)
