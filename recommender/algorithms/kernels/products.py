"""Rows of a Gram matrix, and their products with a dense matrix, a tile at a time in cache."""

from typing import Any, NamedTuple, Self

import numpy as np
from numba import uint64

from . import vectors
from .intrinsics import prefetch
from .running import CACHE_LINE, aligned_zeros, kernel, share_out, step

PANEL = 64  # columns of the product, which are summed in registers
SHALLOW, DEEP = 128, 1024  # rows of a tile that stays in the first cache, and in the second
SHALLOW_DENSITY = 0.07  # below which a shallow tile has too few terms for each sum
ROWS_AT_ONCE = 32
AHEAD = 8  # rows that are on their way from memory
LINE = CACHE_LINE // 4  # in floats


class Gram(NamedTuple):
    """A matrix X by person, with ascending items, and then by item."""

    starts: np.ndarray
    items: np.ndarray
    values: np.ndarray
    holder_starts: np.ndarray
    holders: np.ndarray
    holder_values: np.ndarray

    @classmethod
    def of(cls, matrix: Any) -> Self:
        by_item, arrays = matrix.tocsc(), []
        for side in by_item.tocsr(), by_item:
            arrays += [side.indptr.astype(np.uint32), side.indices.astype(np.uint32), side.data]
        return cls._make(arrays)

    def fill(self, rows: range, out: np.ndarray) -> None:
        """Add these rows of XᵀX to `out`, as far as column `rows.stop`."""

        def some(first: int) -> None:
            _add_gram(self, first, min(first + ROWS_AT_ONCE, rows.stop), rows.stop, out)

        share_out(some, rows[::ROWS_AT_ONCE])


class Strips(NamedTuple):
    """A sparse matrix cut into strips of `depth` columns. Each strip is kept row after row."""

    starts: np.ndarray
    columns: np.ndarray  # within the strip
    values: np.ndarray
    height: int
    width: int
    depth: int

    @classmethod
    def of(cls, dense: np.ndarray, width: int) -> Self:
        """From the first `width` columns."""
        height, count = len(dense), np.count_nonzero(dense[:, :width] != 0)
        depth = SHALLOW if count > SHALLOW_DENSITY * height * width else DEEP
        starts = np.zeros(-(-width // depth) * height + 1, np.uint32)
        entries = np.empty(count + 1, np.uint32), np.empty(count + 1, np.float32)
        strips = cls(starts, *entries, height, width, depth)
        _cut(dense, strips)
        return strips

    def times_transposed(self, dense: np.ndarray, symmetric: bool = False) -> np.ndarray:
        """This times `dense.T`, reading only its first `width` columns.

        If those are `symmetric`, nothing is read above the diagonal's blocks of `PANEL`.
        """
        count = self.width if symmetric else len(dense)
        product = np.empty((self.height, count), np.float32)

        def fill(first: int) -> None:
            tile, sums = (
                aligned_zeros(rows * PANEL, np.float32).reshape(rows, PANEL)
                for rows in (self.depth, self.height)
            )
            last = min(first + PANEL, count)
            _multiply(self, dense, first, last, symmetric, tile, sums, vectors.blocks_of(tile))
            product[:, first:last] = sums[:, : last - first]

        share_out(fill, range(0, count, PANEL))
        return product


@kernel
def _add_gram(gram: Gram, first: int, last: int, width: int, out: np.ndarray) -> None:
    starts, items, values, holder_starts, holders, holder_values = gram
    for item in range(first, last):
        row, end = out[item], holder_starts[item + 1]
        for i in range(holder_starts[item], end):
            prefetch(starts, holders[min(i + 2 * AHEAD, end - 1)])
            soon = starts[holders[min(i + AHEAD, end - 1)]]
            prefetch(items, soon)
            prefetch(values, soon)
            for at in range(starts[holders[i]], starts[holders[i] + 1]):
                if items[at] >= width:
                    break
                row[items[at]] += holder_values[i] * values[at]


@kernel
def _cut(dense: np.ndarray, out: Strips) -> None:
    found = 0
    for strip, left in enumerate(range(0, out.width, out.depth)):
        for row in range(out.height):
            for column in range(min(out.depth, out.width - left)):
                value = dense[row, uint64(left + column)]
                out.columns[uint64(found)], out.values[uint64(found)] = column, value
                found += value != 0
            out.starts[strip * out.height + row + 1] = found


@kernel
def _multiply(
    left: Strips,
    dense: np.ndarray,
    first: int,
    last: int,
    symmetric: bool,
    tile: np.ndarray,
    sums: np.ndarray,
    blocks: tuple[int, ...],
) -> None:
    for strip, top in enumerate(range(0, left.width, left.depth)):
        bottom = min(top + left.depth, left.width)
        for start in range(top, bottom, PANEL):
            _pack(
                dense,
                first,
                last,
                start,
                min(start + PANEL, bottom),
                symmetric,
                tile[start - top :],
            )
        starts = left.starts[strip * left.height :]
        for row in range(left.height):
            total = vectors.load(sums, row, blocks)
            for at in range(starts[row], starts[row + 1]):
                term = vectors.times(left.values[at], vectors.load(tile, left.columns[at], blocks))
                total = vectors.plus(total, term)
            vectors.store(sums, row, total)


@step
def _pack(
    dense: np.ndarray,
    first: int,
    last: int,
    top: int,
    bottom: int,
    symmetric: bool,
    out: np.ndarray,
) -> None:
    """`out = dense[first:last, top:bottom].T`, and send for what the next call will read."""
    if symmetric and top >= first:
        for row in range(top, bottom):
            for line in range(0, PANEL + 1, LINE):
                prefetch(dense, (row + 2 * AHEAD) * dense.shape[1] + first + line)
            for column in range(last - first):
                out[uint64(row - top), column] = dense[uint64(row), uint64(first + column)]
        return
    for row in range(first, last):
        for line in range(0, PANEL, LINE):
            prefetch(dense, row * dense.shape[1] + bottom + LINE + line)
        for column in range(bottom - top):
            out[column, uint64(row - first)] = dense[uint64(row), uint64(top + column)]
