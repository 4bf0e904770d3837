"""Sparse tables of weights that are read a few rows at a time, without SciPy's overhead."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from .. import ragged
from .inputs import Matrix, entry_rows

BLOCK_PRODUCTS = 1 << 22

Row = tuple[np.ndarray, np.ndarray]  # columns, and their weights


class Table(NamedTuple):
    starts: np.ndarray
    columns: np.ndarray
    weights: np.ndarray

    @classmethod
    def of(cls, matrix: Matrix) -> Self:
        return cls(matrix.indptr, matrix.indices.astype(np.int32), matrix.data.astype(np.float32))

    @classmethod
    def of_strongest(cls, rows: Iterable[Row], count: int) -> Self:
        """Each row's `count` weights that are furthest from zero."""
        columns, weights = [np.empty(0, np.int32)], [np.empty(0, np.float32)]
        for row_columns, row_weights in rows:
            kept = strongest(row_weights, count)
            columns.append(row_columns[kept].astype(np.int32, copy=False))
            weights.append(row_weights[kept].astype(np.float32, copy=False))
        starts = ragged.starts_of(np.array([len(row) for row in columns[1:]], np.int32))
        return cls(starts, np.concatenate(columns), np.concatenate(weights))

    @classmethod
    def saved_in(cls, arrays: Mapping[str, np.ndarray], name: str) -> Self:
        return cls(*(arrays[f"{name}_{field}"] for field in cls._fields))

    def arrays(self, name: str) -> dict[str, np.ndarray]:
        return {f"{name}_{field}": array for field, array in self._asdict().items()}

    def entries(self, rows: np.ndarray, factors: np.ndarray) -> tuple[np.ndarray, ...]:
        """These rows' columns, their weights times the row's factor, and each row's length."""
        where, lengths = ragged.positions(self.starts, rows)
        return self.columns.take(where), self.weights.take(where) * factors.repeat(lengths), lengths

    def strongest_rows(
        self, rows: np.ndarray, factors: np.ndarray, wanted: np.ndarray
    ) -> np.ndarray:
        """For each wanted column, the position in `rows` that adds most; -1 if none adds."""
        columns, amounts, lengths = self.entries(rows, factors)
        distinct, order = np.unique(wanted, return_inverse=True)
        is_wanted = np.zeros(distinct[-1] + 2, bool)
        is_wanted[distinct] = True
        at = is_wanted.take(columns, mode="clip").nonzero()[0]
        shares = np.zeros((len(distinct), len(rows) + 1), np.float32)
        sources = lengths.cumsum().searchsorted(at, side="right")
        shares[distinct.searchsorted(columns[at]), sources + 1] = amounts[at]
        return shares.argmax(axis=1)[order] - 1


def strongest(weights: np.ndarray, count: int) -> np.ndarray:
    """The ascending positions of the `count` weights furthest from zero. The first wins a tie."""
    if len(weights) <= count:
        return weights.nonzero()[0]
    sizes = np.abs(weights)
    least = np.partition(sizes, -count)[-count]
    kept = (sizes >= least if least else sizes > 0).nonzero()[0]
    if len(kept) > count:
        tied = (sizes[kept] == least).nonzero()[0]
        kept = np.delete(kept, tied[count - len(kept) :])
    return kept


def strongest_by_row(weights: np.ndarray, count: int) -> tuple[np.ndarray, ...]:
    """`strongest` for each row of float32 weights: how many it keeps, their columns, and them."""
    height, width = weights.shape
    sizes = np.abs(weights).view(np.int32)  # in the same order, and faster to compare
    cut = max(width - count, 0)
    strong = sizes >= (np.partition(sizes, cut)[:, [cut]].clip(min=1) if cut else 1)
    cells, edges = np.flatnonzero(strong), np.arange(height + 1) * width
    lengths = np.diff(cells.searchsorted(edges))
    if len(tied := np.flatnonzero(lengths > count)):
        strong[tied], lengths[tied] = False, count
        for row in tied:
            strong[row, strongest(weights[row], count)] = True
        cells = np.flatnonzero(strong)
    return lengths, cells - edges[:-1].repeat(lengths), weights.take(cells)


def product_rows(left: Matrix, right: Matrix) -> Iterator[Row]:
    """The rows of `left.T @ right` with a zero diagonal, in bounded memory."""
    by_item = left.T.tocsr()
    work = np.append(0, np.diff(right.indptr)[by_item.indices].cumsum())[by_item.indptr[:-1]]
    firsts = np.flatnonzero(np.diff(work // BLOCK_PRODUCTS, prepend=-1)).tolist()
    for first, last in pairwise([*firsts, len(work)]):
        block = by_item[first:last] @ right
        block.data[entry_rows(block) + first == block.indices] = 0
        for start, stop in pairwise(block.indptr.tolist()):
            yield block.indices[start:stop], block.data[start:stop]
