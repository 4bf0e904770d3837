"""The measures, compiled to score whole arrays with vector instructions.

A *key* is a settled score whose spare bits hold the candidate's place in the shortlist. So one
comparison of floats both ranks two candidates and breaks their tie.
"""

from collections.abc import Callable
from math import log, sqrt

import numpy as np
from numba.extending import overload

from .. import measures
from ..measures import (
    FORMULAS,
    SPARE_BITS,
    STORED_MEASURES,
    Formula,
    idf,
    l1,
    l2,
    logodds,
    mi1,
    mi2,
    settled,
)
from .running import OPTIONS, step

SHARED: list[Callable[..., object]] = [*FORMULAS.values(), measures.information, settled]

for shared in SHARED:
    step(shared)

L1, L2, MI1, MI2, IDF = map(STORED_MEASURES.index, ("l1", "l2", "mi1", "mi2", "idf"))

PLACES = 1 << SPARE_BITS
TINY = 2.0**-1000  # added to a score, it changes only zero: into an ordinary positive float
MANTISSA_BITS = 52
ROOT_HALF = int(np.float64(sqrt(0.5)).view(np.int64))
SERIES = tuple(2 / log(2) / power for power in range(19, 0, -2))


# Only here may products and sums fuse: `settled` depends on each being rounded.
@overload(measures.log2, jit_options=OPTIONS | {"fastmath": {"contract"}})
def _log2(x):  # type: ignore[no-untyped-def]
    def log2(x):  # type: ignore[no-untyped-def]
        """With x = m 2^e and m near 1, e + (2 / ln 2) atanh((m − 1) / (m + 1)), to a few ulps."""
        bits = np.float64(x).view(np.int64)
        exponent = (bits - ROOT_HALF) >> MANTISSA_BITS
        m = np.int64(bits - (exponent << MANTISSA_BITS)).view(np.float64)
        s = (m - 1) / (m + 1)
        total = 0.0
        for coefficient in SERIES:
            total = total * (s * s) + coefficient
        return exponent + s * total

    return log2


@step
def score(measure: int, o: np.ndarray, b: float, r: np.ndarray, n: float, out: np.ndarray) -> None:
    """Fill `out` with the keys under the stored measure that has this position."""
    if measure == L1:
        _apply(l1, o, b, r, n, out)
    elif measure == L2:
        _apply(l2, o, b, r, n, out)
    elif measure == MI1:
        _apply(mi1, o, b, r, n, out)
    elif measure == MI2:
        _apply(mi2, o, b, r, n, out)
    elif measure == IDF:
        _apply(idf, o, b, r, n, out)
    else:
        _apply(logodds, o, b, r, n, out)


@step
def _apply(
    formula: Formula, o: np.ndarray, b: float, r: np.ndarray, n: float, out: np.ndarray
) -> None:
    for i in range(len(out)):
        bits = np.float64(settled(formula(o[i], b, r[i], n)) + TINY).view(np.int64)
        out[i] = np.int64(bits | _earlier_is_larger(bits, i)).view(np.float64)


@step
def unpacked(key: float) -> tuple[float, int]:
    """A key's score and place."""
    bits = np.float64(key).view(np.int64)
    return np.int64(bits & -PLACES).view(np.float64) - TINY, _earlier_is_larger(bits, bits)


@step
def _earlier_is_larger(bits: int, place: int) -> int:
    """Its own inverse. More spare bits make a positive float larger, and a negative one smaller."""
    return (place if bits < 0 else ~place) & (PLACES - 1)
