"""The weighted least squares of implicit ALS, by conjugate gradient on whitened factors.

With YᵀY + λI = LLᵀ and Z = YL⁻ᵀ, a row's normal equations become (I + ZᵤᵀDZᵤ) w = Zᵤᵀ(1 + d), where
Zᵤ holds the rows of what it has signals for and d their extra confidence. The dense product with
the Gram matrix is gone, and the eigenvalues lie between 1 and 1 + max d, so few steps are needed.
"""

from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numba import float32, uint32

from ..blas import one_blas_thread
from .best import Best, ByNorm, best_of_factors
from .intrinsics import prefetch
from .running import kernel, share_out
from .vectors import blocks_of, dot, load, padded, plus, store, times

FITTING_STEPS = 2  # each round starts from the last one's answer
TOLERANCE = 1e-6  # of the residual, against where it started
ROUNDING = 1e-6  # a penalty under this share of the Gram matrix would be lost in float32
AHEAD = 12  # entries between asking for a row of factors and using it
ROW_WORK = 16  # a row costs about as much as this many entries
CHUNK_WORK = 50_000  # a chunk's own factors stay in the cache from one step to the next


class Rows(NamedTuple):
    """A CSR matrix of extra confidence, in the one set of types that the kernel is compiled for."""

    starts: np.ndarray
    columns: np.ndarray
    extra: np.ndarray

    @classmethod
    def of(cls, matrix: Any) -> "Rows":
        parts = (matrix.indptr, np.int64), (matrix.indices, np.int32), (matrix.data, np.float32)
        return cls(*(np.require(part, dtype, ["C", "W"]) for part, dtype in parts))

    def within(self, chunk: slice) -> "Rows":
        return self._replace(starts=self.starts[chunk.start : chunk.stop + 1])

    def chunks(self) -> list[slice]:
        """Of about equal work, and the same for any number of threads."""
        work = self.starts + ROW_WORK * np.arange(len(self.starts))
        edges = np.append(work.searchsorted(np.arange(0, work[-1], CHUNK_WORK)), len(work) - 1)
        return [slice(*pair) for pair in pairwise(np.unique(edges).tolist())]


def alternate(extra: Any, start: np.ndarray, penalty: float, iterations: int) -> np.ndarray:
    """The items' whitened factors, from their plain ones at the `start`.

    Each side is kept whitened, with the matrix Lᵀ that turns it back. The other side's solutions w
    are turned back by L⁻¹, so a change of basis is one product with a small matrix.
    """
    people_rows, item_rows = Rows.of(extra), Rows.of(extra.T.tocsr())
    items = padded(start)
    people = padded(np.broadcast_to(0, (extra.shape[0], start.shape[1])))
    people_root = identity = np.eye(items.shape[1])
    with one_blas_thread():
        item_root = _whiten(items, item_rows, items.T @ items, identity, penalty)
        for _ in range(iterations):
            people_root = _improve(people, people_rows, people_root, items, item_root, penalty)
            item_root = _improve(items, item_rows, item_root, people, people_root, penalty)
    return np.ascontiguousarray(items[:, : start.shape[1]])


def best_for(rows: Rows, items: np.ndarray, k: int, people: np.ndarray | None = None) -> Best:
    """Each row's best items. Without the `people`'s padded factors, the rows are folded in."""
    items = padded(items)
    catalogue, found = ByNorm.of(items), Best.empty(len(rows.starts) - 1, k)

    def find(chunk: slice) -> None:
        part = rows.within(chunk)
        tastes = fold_in(part, items) if people is None else people[chunk]
        best = best_of_factors(tastes, catalogue, part.starts, part.columns, k)
        found.places[chunk], found.scores[chunk] = best

    with one_blas_thread():
        share_out(find, rows.chunks())
    return found


def fold_in(rows: Rows, items: np.ndarray) -> np.ndarray:
    """Each row's w, solved to the precision of float32. `items` is whitened and padded."""
    found = np.zeros((len(rows.starts) - 1, items.shape[1]), np.float32)
    _descend(*rows, items, found, blocks_of(items), 4 * items.shape[1])
    return found


def _improve(
    own: np.ndarray,
    rows: Rows,
    own_root: np.ndarray,
    other: np.ndarray,
    other_root: np.ndarray,
    penalty: float,
) -> np.ndarray:
    """Half an iteration, in place. Returns the new Lᵀ of this side."""
    into_other_basis = (own_root @ other_root.T).astype(np.float32)

    def improve(chunk: slice) -> np.ndarray:
        block = own[chunk]
        np.matmul(block, into_other_basis, out=block)
        _descend(*rows.within(chunk), other, block, blocks_of(own), FITTING_STEPS)
        return block.T @ block

    gram = sum(share_out(improve, rows.chunks()), np.zeros_like(own_root))
    return _whiten(own, rows, gram, np.linalg.inv(other_root).T, penalty)


def _whiten(
    factors: np.ndarray, rows: Rows, gram: np.ndarray, basis: np.ndarray, penalty: float
) -> np.ndarray:
    """Replace F, whose Gram matrix is given, by the whitened form of F @ basis. Returns its Lᵀ."""
    gram = basis.T @ gram @ basis
    root = np.linalg.cholesky(gram + max(penalty, ROUNDING * gram.trace()) * np.eye(len(gram))).T
    change = (basis @ np.linalg.inv(root)).astype(np.float32)
    share_out(lambda chunk: np.matmul(factors[chunk], change, out=factors[chunk]), rows.chunks())
    return root


@kernel
def _descend(
    starts: np.ndarray,
    columns: np.ndarray,
    extra: np.ndarray,
    other: np.ndarray,
    own: np.ndarray,
    blocks: tuple[int, ...],
    steps: int,
) -> None:
    """Move each row of `own` toward its solution."""
    width, last = other.shape[1], len(columns) - 1
    for row in range(len(own)):
        first, end = starts[row], starts[row + 1]
        solution = times(float32(first < end), load(own, row, blocks))
        residual = times(float32(-1), solution)
        for entry in range(first, end):
            coming = columns[uint32(min(entry + AHEAD, last))] * width
            for block in blocks:
                prefetch(other, coming + block)
            factors, weight = load(other, columns[uint32(entry)], blocks), extra[uint32(entry)]
            error = float32(weight > 0) + weight - weight * dot(factors, solution)
            residual = plus(residual, times(error, factors))
        direction, size = residual, dot(residual, residual)
        enough = max(size * float32(TOLERANCE**2), float32(1e-30))
        for _ in range(steps):
            if size <= enough:
                break
            image = direction
            for entry in range(first, end):
                factors, weight = load(other, columns[uint32(entry)], blocks), extra[uint32(entry)]
                image = plus(image, times(weight * dot(factors, direction), factors))
            length = size / dot(direction, image)
            solution = plus(solution, times(length, direction))
            residual = plus(residual, times(-length, image))
            before, size = size, dot(residual, residual)
            direction = plus(residual, times(size / before, direction))
        store(own, row, solution)
