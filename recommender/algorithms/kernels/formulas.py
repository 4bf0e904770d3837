"""The measures, compiled to score whole arrays with vector instructions."""

from collections.abc import Callable
from math import log, sqrt

import numpy as np
from numba.extending import overload, register_jitable

from .. import measures
from ..measures import FORMULAS, STORED_MEASURES, Formula, idf, l1, l2, logodds, mi1, mi2, settled
from .running import OPTIONS, step

INLINED = OPTIONS | {"forceinline": True}  # a call would keep its loop from being vectorised
SHARED: list[Callable[..., object]] = [*FORMULAS.values(), measures.information, settled]

for shared in SHARED:
    register_jitable(**INLINED)(shared)

L1, L2, MI1, MI2, IDF = map(STORED_MEASURES.index, ("l1", "l2", "mi1", "mi2", "idf"))

MANTISSA_BITS = 52
ROOT_HALF = int(np.float64(sqrt(0.5)).view(np.int64))
SERIES = tuple(2 / log(2) / power for power in range(19, 0, -2))


@overload(measures.log2, jit_options=INLINED)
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
    """Fill `out` with the settled scores of the stored measure that has this position."""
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
        out[i] = settled(formula(o[i], b, r[i], n))
