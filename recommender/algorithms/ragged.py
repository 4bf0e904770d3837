"""Rows of unequal length, kept flat: row `i` is `values[starts[i]:starts[i + 1]]`."""

import numpy as np


def starts_of(lengths: np.ndarray) -> np.ndarray:
    starts = np.zeros(len(lengths) + 1, np.int32)
    np.cumsum(lengths, out=starts[1:])
    return starts


def lengths_of(starts: np.ndarray, rows: np.ndarray) -> np.ndarray:
    return starts[1:].take(rows) - starts.take(rows)


def positions(starts: np.ndarray, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Where the values of these rows are, row after row, and how many each row has."""
    ends = starts[1:].take(rows)
    lengths = ends - starts.take(rows)
    found = (ends - lengths.cumsum()).repeat(lengths)
    found += np.arange(len(found))
    return found, lengths


def rows_ascend(starts: np.ndarray, values: np.ndarray) -> bool:
    """Strictly, so no row has a value twice."""
    rises = np.empty(len(values) + 1, bool)
    np.greater(values[1:], values[:-1], out=rises[1:-1])
    rises[starts] = True
    return bool(rises.all())


def tally(values: np.ndarray, limit: int, least: int = 1) -> tuple[np.ndarray, np.ndarray]:
    """The values (all under `limit`) that occur `least` times or more, ascending; and how often."""
    if len(values) > limit // 2:
        return at_least(np.bincount(values), least)
    values = np.sort(values)
    edges = _is_edge(values).nonzero()[0]
    runs, counts = at_least(edges[1:] - edges[:-1], least)
    return values[edges[runs]].astype(np.intp), counts


def at_least(counts: np.ndarray, least: int) -> tuple[np.ndarray, np.ndarray]:
    """The positions of the counts that reach `least`, and those counts."""
    enough = (counts >= least).nonzero()[0]
    return enough, counts[enough]


def totals(keys: np.ndarray, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The distinct int32 keys, ascending, and the sum of each one's values."""
    order = stable_order(keys)
    keys = keys.take(order)
    firsts = _is_edge(keys)[:-1].nonzero()[0]
    return keys[firsts], np.add.reduceat(values.take(order), firsts)


def stable_order(keys: np.ndarray, positions: np.ndarray | None = None) -> np.ndarray:
    """Positions by ascending 32-bit key, then by position. By default, a stable argsort.

    NumPy sorts plain integers with vector instructions, several times faster than it sorts stably.
    """
    packed = keys.astype(np.int64) << 32
    packed |= np.arange(len(keys)) if positions is None else positions
    packed.sort()
    packed &= 0xFFFFFFFF
    return packed


def best_first(scores: np.ndarray) -> np.ndarray:
    """A stable argsort by descending score."""
    order = scores.argsort()[::-1]
    return stable_order(_is_edge(scores[order])[:-1].cumsum(), order)


def read_only(array: np.ndarray) -> np.ndarray:
    """A plain view: a `memmap` is slower to index, and numba compiles again for a writable one."""
    view = np.asarray(array).view()
    view.flags.writeable = False
    return view


def _is_edge(values: np.ndarray) -> np.ndarray:
    """True where each run of equal values starts, and where the last one ends."""
    is_edge = np.ones(len(values) + 1, bool)
    np.not_equal(values[1:], values[:-1], out=is_edge[1:-1])
    return is_edge
