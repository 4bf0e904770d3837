"""A threaded counting sort, and the other linear passes that prepare a matrix."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np
from numba import uint32

from ..ragged import read_only, starts_of
from .running import kernel, run_all, thread_count

SMALLEST_SHARE = 100_000  # entries that are worth a thread


class Grouping:
    """A stable sort by int32 keys that are under `limit`. Each thread sorts a share of them."""

    def __init__(self, keys: np.ndarray, limit: int, threads: int | None = None) -> None:
        self._keys = read_only(keys)
        self._shares = _shares(len(keys), threads, smallest=max(SMALLEST_SHARE, limit))
        self._counts = np.zeros((len(self._shares), limit), np.int32)
        self._run(lambda i, share: _count(self._keys[share], self._counts[i]))
        self.sizes = self._counts.sum(axis=0, dtype=np.int32)
        self.starts = starts_of(self.sizes)

    def arrange(self, values: np.ndarray, spare: int = 0) -> np.ndarray:
        """The int32 `values`, which run parallel to the keys, in the order of their keys."""
        values, cursors = read_only(values), self._cursors()
        out = np.zeros(len(values) + spare, np.int32)
        self._run(lambda i, share: _scatter(self._keys[share], values[share], cursors[i], out))
        return out

    def rows(self, starts: np.ndarray) -> np.ndarray:
        """The row that each key is in, in the order of the keys: a transposition."""
        cursors, out = self._cursors(), np.empty_like(self._keys)

        def scatter(i: int, share: slice) -> None:
            _scatter_rows(self._keys, starts.clip(share.start, share.stop), cursors[i], out)

        self._run(scatter)
        return out

    def _cursors(self) -> list[np.ndarray]:
        """Where each share writes its first value of each key."""
        cursors = [self.starts[:-1].copy()]
        for counts in self._counts[:-1]:
            cursors.append(cursors[-1] + counts)
        return cursors

    def _run(self, job: Callable[[int, slice], None]) -> None:
        run_all(lambda part: job(*part), enumerate(self._shares))


def look_up(
    table: np.ndarray, keys: np.ndarray, spare: int = 0, threads: int | None = None
) -> np.ndarray:
    """`table[keys]`, without the 64-bit copy of the keys that NumPy makes."""
    keys, out, shares = (
        read_only(keys),
        np.zeros(len(keys) + spare, np.int32),
        _shares(len(keys), threads),
    )
    run_all(lambda share: _look_up(table, keys[share], out[share]), shares)
    return out


def row_sums(starts: np.ndarray, keys: np.ndarray, table: np.ndarray) -> np.ndarray:
    """The sum of `table[keys]` over each row."""
    out = np.empty(len(starts) - 1)
    _row_sums(starts, keys, table, out)
    return out


def _shares(count: int, threads: int | None, smallest: int = SMALLEST_SHARE) -> list[slice]:
    parts = max(1, min(thread_count(threads), count // smallest))
    return [slice(*ends) for ends in pairwise(count * i // parts for i in range(parts + 1))]


@kernel
def _count(keys: np.ndarray, counts: np.ndarray) -> None:
    for i in range(len(keys)):
        counts[uint32(keys[i])] += 1


@kernel
def _scatter(keys: np.ndarray, values: np.ndarray, cursors: np.ndarray, out: np.ndarray) -> None:
    for i in range(len(keys)):
        key = uint32(keys[i])
        out[uint32(cursors[key])] = values[i]
        cursors[key] += 1


@kernel
def _scatter_rows(
    keys: np.ndarray, starts: np.ndarray, cursors: np.ndarray, out: np.ndarray
) -> None:
    for row in range(len(starts) - 1):
        for i in range(starts[row], starts[row + 1]):
            key = uint32(keys[uint32(i)])
            out[uint32(cursors[key])] = row
            cursors[key] += 1


@kernel
def _look_up(table: np.ndarray, keys: np.ndarray, out: np.ndarray) -> None:
    for i in range(len(keys)):
        out[i] = table[uint32(keys[i])]


@kernel
def _row_sums(starts: np.ndarray, keys: np.ndarray, table: np.ndarray, out: np.ndarray) -> None:
    for row in range(len(out)):
        total = 0.0
        for i in range(starts[row], starts[row + 1]):
            total += table[uint32(keys[uint32(i)])]
        out[row] = total
