"""Finding ids among sorted ids."""

import numpy as np


def distinct(ids: np.ndarray) -> np.ndarray:
    return np.flatnonzero(np.bincount(ids))


def located(ids: np.ndarray, wanted: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Where each wanted id is among the sorted `ids`, and whether it is there at all."""
    if not len(ids):
        return np.zeros(wanted.shape, np.intp), np.zeros(wanted.shape, bool)
    at = np.minimum(ids.searchsorted(wanted), len(ids) - 1)
    return at, ids[at] == wanted


def positions(ids: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """Where each wanted id is among the sorted `ids`, or -1."""
    if len(wanted) > len(ids):  # For millions, a table is ten times faster than a search.
        table = np.full(max(ids.max(initial=0), wanted.max()) + 1, -1, np.int32)
        table[ids] = np.arange(len(ids))
        return table[wanted]
    at, known = located(ids, wanted)
    return np.where(known, at, -1).astype(np.int32)


def looked_up(ids: np.ndarray, values: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """The value of each wanted id, or zero."""
    at, known = located(ids, wanted)
    found = np.zeros(wanted.shape + values.shape[1:], np.float32)
    found[known] = values[at[known]]
    return found
