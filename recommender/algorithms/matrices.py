"""Reading a caller's matrix, in whatever format and state it comes. It is never changed."""

from typing import Any

import numpy as np

from . import checks, layout, ragged
from .layout import Layout
from .weighted import Activity


def as_sparse(matrix: Any) -> Any:
    from scipy import sparse

    if not sparse.issparse(matrix):
        matrix = np.asarray(matrix)
        if matrix.ndim != 2 or matrix.dtype.kind not in "biufc":
            raise ValueError("Expected a matrix with a row per person and a column per item.")
        entries = matrix.nonzero()
        matrix = sparse.coo_array((_widened(matrix[entries]), entries), shape=matrix.shape)
    checks.shape(matrix.shape, matrix.nnz)
    return matrix


def layout_of(matrix: Any, threads: int | None) -> Layout:
    """Most matrices are tidy, and that is cheaper to confirm afterwards than before."""
    if matrix.format != "csr":
        matrix = matrix.tocoo()
    if (matrix.data != 0).all():
        found = _as_stored(matrix, threads)
        if ragged.rows_ascend(found.member_starts, found.member_people):
            return found
    return _as_stored(tidied(matrix), threads)


def activity_of(weights: Any, matrix: Any) -> Activity:
    """The weights that fall on a membership."""
    if weights.shape != matrix.shape:
        raise ValueError(f"weights has shape {weights.shape}, and the matrix {matrix.shape}.")
    entries = tidied(weights).multiply(tidied(matrix).astype(bool)).tocoo()
    people, items = (side.astype(np.int32) for side in entries.coords)
    return Activity.among(people, items, entries.data)


def _as_stored(matrix: Any, threads: int | None) -> Layout:
    people, items = matrix.shape
    if matrix.format == "coo":
        rows = checks.indices("The matrix's rows", matrix.row, people)
        columns = checks.indices("The matrix's columns", matrix.col, items)
        return layout.from_pairs(rows, columns, matrix.shape, threads)
    columns = checks.indices("The matrix's columns", matrix.indices[: matrix.nnz], items)
    starts = checks.indices("The matrix's row pointers", matrix.indptr, len(columns) + 1)
    if starts[0] != 0 or (starts[1:] < starts[:-1]).any():
        raise ValueError("The matrix's row pointers must rise from 0.")
    return layout.from_rows(starts.copy(), columns, items, threads)


def tidied(matrix: Any) -> Any:
    """A new CSR array, with repeated entries added up and no zeros."""
    from scipy import sparse

    entries = matrix.tocoo()
    rows = sparse.csr_array((_widened(entries.data), entries.coords), shape=matrix.shape)
    rows.eliminate_zeros()
    return rows


def _widened(values: np.ndarray) -> np.ndarray:
    """So that repeated entries cannot add up to zero by overflowing."""
    return values.astype(np.result_type(values.dtype, np.float64))
