"""Dividing the entries of a CSR matrix into those a model sees and those it is tested on."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from ..models.inputs import Side, entries_where, training

HELD_OUT_SHARE = 0.2


class Split(NamedTuple):
    """Two CSR matrices of the original's shape. Stored zeros are kept: they may be ratings."""

    train: Any
    test: Any
    side: Side  # with the times of `train`

    def people_on_both_sides(self) -> np.ndarray:
        return np.flatnonzero((np.diff(self.train.indptr) > 0) & (np.diff(self.test.indptr) > 0))


def random_split(
    matrix: Any, side: Side | None = None, share: float = HELD_OUT_SHARE, seed: int = 0
) -> Split:
    """Hold out this share of the entries, drawn at random."""
    matrix, side = training(matrix, side)
    count = _held_out_count(matrix.nnz, share)
    held_out = np.zeros(matrix.nnz, bool)
    held_out[np.random.default_rng(seed).choice(matrix.nnz, count, replace=False)] = True
    return split_by(matrix, side, held_out)


def time_split(matrix: Any, side: Side | None, share: float = HELD_OUT_SHARE) -> Split:
    """Hold out everything from one moment on: as near to this share of dated entries as ties allow.

    An entry with no time counts as old.
    """
    matrix, side = training(matrix, side)
    times = np.empty(0) if side.times is None else side.times
    moments, counts = np.unique(times[~np.isnan(times)], return_counts=True)
    if len(moments) < 2:
        raise ValueError("A time split needs signals with at least two different times.")
    from_then_on = counts.sum() - counts.cumsum()[:-1]
    nearest = np.abs(from_then_on - _held_out_count(counts.sum(), share)).argmin()
    return split_by(matrix, side, times >= moments[1:][nearest])


def split_by(matrix: Any, side: Side, held_out: np.ndarray) -> Split:
    """`held_out` has a truth value for each of `matrix.data`."""
    if side.times is not None:
        side = replace(side, times=side.times[~held_out])
    return Split(entries_where(matrix, ~held_out), entries_where(matrix, held_out), side)


def _held_out_count(entries: int, share: float) -> int:
    if not 0 < share < 1:
        raise ValueError(f"share must be between 0 and 1, not {share!r}.")
    return round(entries * share)
