"""The membership matrix in both directions, as the kernel and the NumPy row read it."""

from typing import Any, NamedTuple

import numpy as np

from . import checks, ragged

OVERRUN = 32  # `held_labels` ends with this many spare zeros, so rows can be read in whole vectors


class Layout(NamedTuple):
    """Every array is int32.

    An item's *label* is its place in ascending order of size, then of index. So a walk through
    the labels meets candidates in the order that breaks ties, and busy counters lie together.
    """

    member_starts: np.ndarray  # by item, into member_people
    member_people: np.ndarray
    held_starts: np.ndarray  # by person, into held_labels
    held_labels: np.ndarray
    item_labels: np.ndarray
    label_items: np.ndarray
    label_sizes: np.ndarray


def from_rows(matrix: Any, threads: int | None) -> Layout:
    """From a matrix that `canonical` returned."""
    from .kernels.grouping import Grouping, look_up

    starts = np.ascontiguousarray(matrix.indptr, np.int32)
    items = checks.indices("The matrix's columns", matrix.indices, matrix.shape[1])
    by_item = Grouping(items, matrix.shape[1], threads)
    labels, order, sizes = _labelling(by_item.sizes)
    members = by_item.rows(starts)
    held = look_up(labels, items, OVERRUN, threads)
    return Layout(by_item.starts, members, starts, held, labels, order, sizes)


def from_pairs(people: np.ndarray, items: np.ndarray, shape: tuple[int, int]) -> Layout:
    from .kernels.grouping import Grouping, look_up

    by_person, by_item = Grouping(people, shape[0]), Grouping(items, shape[1])
    labels, order, sizes = _labelling(by_item.sizes)
    held = by_person.arrange(look_up(labels, items), OVERRUN)
    members = by_item.arrange(people)
    return Layout(by_item.starts, members, by_person.starts, held, labels, order, sizes)


def canonical(matrix: Any) -> Any:
    """A CSR array with no repeated entries and no zeros. It may share the caller's memory."""
    from scipy import sparse

    if not sparse.issparse(matrix):
        matrix = np.asarray(matrix)
        if matrix.ndim != 2 or matrix.dtype.kind not in "biufc":
            raise ValueError("Expected a matrix with a row per person and a column per item.")
        matrix = sparse.coo_array(matrix.astype(np.result_type(matrix.dtype, np.float32)))
    shape = checks.shape(matrix.shape, matrix.nnz)
    if matrix.format in ("csr", "csc"):
        # A new wrapper, because SciPy remembers the check below and the caller's may be stale.
        view = type(matrix)((matrix.data, matrix.indices, matrix.indptr), shape=shape)
        if view.has_canonical_format and (view.data != 0).all():
            return sparse.csr_array(view)
    entries = matrix.tocoo()
    # Widened, so that repeated entries cannot add up to zero by overflowing.
    values = entries.data.astype(np.result_type(entries.dtype, np.float64))
    rows = sparse.csr_array((values, (entries.row, entries.col)), shape=shape)
    rows.eliminate_zeros()
    return rows


def _labelling(sizes: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    order = ragged.stable_order(sizes).astype(np.int32)
    labels = np.empty_like(order)
    labels[order] = np.arange(len(order))
    return labels, order, sizes[order]
