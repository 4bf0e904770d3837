"""Arguments are checked at the door, because the compiled kernels check nothing."""

from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

LARGEST_INDEX = np.iinfo(np.int32).max


def whole(name: str, value: Any, least: int) -> int:
    if not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{name} must be a whole number of at least {least}, not {value!r}.")
    return int(value)


def amount(name: str, value: Any) -> float:
    if not isinstance(value, Real) or not 0 <= float(value) < np.inf:
        raise ValueError(f"{name} must be a number of at least 0, not {value!r}.")
    return float(value)


def index(name: str, value: Any, limit: int) -> int:
    if whole(name, value, least=0) >= limit:
        raise ValueError(f"{name} must be under {limit}, not {value}.")
    return int(value)


def indices(name: str, values: ArrayLike, limit: int) -> np.ndarray:
    """`values` as a contiguous int32 array, which is the caller's own if it already was one."""
    found = np.asarray(values)
    if found.ndim != 1 or (found.size and found.dtype.kind not in "iu"):
        raise ValueError(f"{name} must be a one-dimensional array of integers.")
    if found.size and (found.min() < 0 or found.max() >= limit):
        raise ValueError(f"{name} must be indices from 0 to under {limit}.")
    return np.ascontiguousarray(found, np.int32)


def shape(value: tuple[int, ...], memberships: int) -> tuple[int, int]:
    if len(value) != 2:
        raise ValueError(f"Expected a shape of (people, items), not {value}.")
    people, items = (whole("Each side of the shape", side, least=0) for side in value)
    if max(people, items, memberships) >= LARGEST_INDEX:
        raise ValueError(f"People, items and memberships must each be under {LARGEST_INDEX:,}.")
    return people, items


def activity(values: ArrayLike, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Which of `count` memberships have any activity, and how much."""
    found = np.asarray(values)
    if found.shape != (count,):
        raise ValueError(f"Expected an activity for each of {count} memberships.")
    active = np.flatnonzero(found != 0)
    amounts = found[active].astype(np.float64)
    if not (np.isfinite(amounts) & (amounts > 0)).all():
        raise ValueError("Activity must be finite and not negative.")
    return active, amounts
