"""What models are given, and its tidying. A caller's arrays are never changed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from ..matrices import as_sparse

Matrix = Any  # SciPy's CSR, with a row per person and a column per item


class Facts(NamedTuple):
    """What is known of rated items, which stands in where too few have rated one."""

    # A row for each kind of label, such as the teacher: a number for each item, or -1.
    labels: np.ndarray
    # Each item's mean rating from another source, or NaN.
    priors: np.ndarray
    # No model learns about an item or a label from fewer people.
    min_people: int = 1

    def backed(self, matrix: Matrix) -> np.ndarray:
        """Whether enough people rated each item; then, in a row for each kind, its label."""
        people, rows = entry_rows(matrix), []
        for labels in self.labels + 1:
            pairs = np.unique(people << 32 | labels[matrix.indices])
            counts = np.bincount(pairs & 0xFFFFFFFF, minlength=labels.max(initial=0) + 1)
            rows.append(counts[labels] * (labels > 0))
        raters = np.bincount(matrix.indices, minlength=matrix.shape[1])
        return np.vstack([raters, *rows]) >= self.min_people


@dataclass(frozen=True)
class Side:
    """What is known besides the matrix.

    With a `scale` the matrix holds ratings, and a stored zero is one. Otherwise it holds positive
    implicit strengths.
    """

    scale: tuple[float, float] | None = None
    documents: Sequence[tuple[str, str]] | None = None  # (title, text) by item
    groups: Sequence[Sequence[str]] | None = None  # labels such as "country:FR", by person
    times: np.ndarray | None = None  # Unix seconds or NaN, parallel to `matrix.data`
    facts: Facts | None = None
    links: Any = (
        None  # sparse, items by items: how often each source is said to lead to each target
    )


class Histories(NamedTuple):
    """The people to score. They need not have been in the fit, and may hold nothing."""

    matrix: Matrix
    groups: Sequence[Sequence[str]] | None = None
    words: Sequence[Mapping[str, float]] | None = None  # edits of each one's content profile

    @classmethod
    def of(cls, histories: Any, items: int) -> "Histories":
        """From histories or a bare matrix: float32 CSR with ascending columns, `items` wide."""
        if not isinstance(histories, cls):
            histories = cls(histories)
        matrix, groups, words = histories
        if not _is_tidy(matrix):
            matrix, _ = _tidied(as_sparse(matrix), None, rated=False)
        if matrix.shape[1] != items:
            raise ValueError(f"The histories have {matrix.shape[1]} items, and the model {items}.")
        if not np.isfinite(matrix.data).all():
            raise ValueError("Histories must be finite.")
        _check_length("groups", groups, matrix.shape[0])
        _check_length("words", words, matrix.shape[0])
        return cls(matrix, groups, words)

    def rows(self, start: int, stop: int) -> "Histories":
        if start == 0 and stop >= self.matrix.shape[0]:
            return self
        span = slice(start, stop)
        groups, words = self.groups and self.groups[span], self.words and self.words[span]
        return Histories(self.matrix[span], groups, words)


def training(matrix: Any, side: Side | None) -> tuple[Matrix, Side]:
    """Float32 CSR with ascending columns, and the side to match. It may be the caller's own.

    Repeated strengths add up, and of repeated ratings the last counts.
    """
    matrix, side = as_sparse(matrix), side or Side()
    _check_length("documents", side.documents, matrix.shape[1])
    _check_length("groups", side.groups, matrix.shape[0])
    if side.links is not None and side.links.shape != (matrix.shape[1],) * 2:
        raise ValueError("links must have a row and a column for each item.")
    _check_length("times", side.times, matrix.nnz)
    rated = side.scale is not None
    if side.scale is not None and not -np.inf < side.scale[0] < side.scale[1] < np.inf:
        raise ValueError(f"A scale runs from a lower number to a higher, unlike {side.scale}.")
    times = None if side.times is None else np.asarray(side.times, np.float64)
    if not _is_tidy(matrix):
        matrix, times = _tidied(matrix, times, rated)
    if not np.isfinite(matrix.data).all() or not (rated or (matrix.data >= 0).all()):
        raise ValueError("Ratings must be finite, and strengths must be finite and not negative.")
    if not (rated or matrix.data.all()):
        times = None if times is None else times[matrix.data != 0]
        matrix = matrix.copy()
        matrix.eliminate_zeros()
    return matrix, replace(side, times=times)


def entry_rows(matrix: Matrix) -> np.ndarray:
    """The row of each stored entry."""
    return np.arange(matrix.shape[0]).repeat(matrix.indptr[1:] - matrix.indptr[:-1])


def with_values(matrix: Matrix, values: np.ndarray) -> Matrix:
    """The same entries holding other values. The index arrays are shared."""
    from scipy import sparse

    values = values.astype(np.float32, copy=False)
    return sparse.csr_array((values, matrix.indices, matrix.indptr), shape=matrix.shape)


def entries_where(matrix: Any, keep: np.ndarray) -> Any:
    """A CSR matrix of the same shape, with only those of `matrix.data` that `keep` marks."""
    from scipy import sparse

    kept = np.flatnonzero(keep)
    starts = kept.searchsorted(matrix.indptr).astype(matrix.indptr.dtype)
    return sparse.csr_array((matrix.data[kept], matrix.indices[kept], starts), shape=matrix.shape)


def without_small_groups(matrix: Matrix, side: Side) -> tuple[Matrix, Side]:
    if side.facts is None:
        return matrix, side
    keep = np.bincount(matrix.indices)[matrix.indices] >= side.facts.min_people
    times = None if side.times is None else side.times[keep]
    return entries_where(matrix, keep), replace(side, times=times)


def appeal(values: np.ndarray, scale: tuple[float, float] | None, strengths: bool) -> np.ndarray:
    """How much each signal counts for its item, where a plain one or the best rating is 1.

    A rating in the lowest quarter of the scale counts for nothing.
    """
    if scale is not None:
        return (((values - scale[0]) / (scale[1] - scale[0]) - 0.25) / 0.75).clip(0, 1)
    return np.log2(1 + values.clip(min=0)) if strengths else (values > 0).astype(np.float32)


def _is_tidy(matrix: Any) -> bool:
    return (
        getattr(matrix, "format", None) == "csr"
        and matrix.ndim == 2
        and matrix.dtype == np.float32
        and matrix.has_canonical_format
    )


def _tidied(matrix: Any, times: np.ndarray | None, rated: bool) -> tuple[Matrix, np.ndarray | None]:
    from scipy import sparse

    entries = matrix.tocoo()
    people, items = matrix.shape
    cells = entries.row.astype(np.int64) * items + entries.col
    order = cells.argsort(kind="stable")
    is_last = np.diff(cells[order], append=-1) != 0
    last = order[is_last]
    values = entries.data[last]
    if not rated and len(last) < len(order):
        values = np.bincount(is_last.cumsum() - is_last, entries.data[order])
    starts = cells[last].searchsorted(np.arange(people + 1) * items).astype(np.int32)
    tidy = sparse.csr_array(
        (values.astype(np.float32), entries.col[last].astype(np.int32), starts), shape=matrix.shape
    )
    return tidy, None if times is None else times[last]


def _check_length(name: str, values: Any, length: int) -> None:
    if values is not None and len(values) != length:
        raise ValueError(f"Expected {name} of length {length}, not {len(values)}.")
