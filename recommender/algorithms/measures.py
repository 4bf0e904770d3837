"""How related two items are, from the people they share.

The base has `b` members and the candidate `r`; `o` people are in both, and `n` are in anything.
Each formula takes floats or arrays of floats, so the compiled kernel and the NumPy row share it.
"""

from collections.abc import Callable, Iterable
from numbers import Real
from typing import Any, TypeAlias

import numpy as np

Counts: TypeAlias = Any
Scores: TypeAlias = Any
Formula: TypeAlias = Callable[[Counts, Counts, Counts, Counts], Scores]

BITS_PER_NAT = float(1 / np.log(2))
SPARE_BITS = 16  # of a float's 53, these are zero in a settled score


def l1(o: Counts, b: Counts, r: Counts, n: Counts) -> Scores:
    """o / (b r): favours small candidates."""
    return o / (b * r)


def l2(o: Counts, b: Counts, r: Counts, n: Counts) -> Scores:
    """o / sqrt(b r), as the root of one quotient so that equal ratios give equal floats."""
    return np.sqrt(o * o / (b * r))


def mi1(o: Counts, b: Counts, r: Counts, n: Counts) -> Scores:
    """(o/n) log2(o n / (b r)): what being in both says."""
    return information(o, b * r, n)


def mi2(o: Counts, b: Counts, r: Counts, n: Counts) -> Scores:
    """`mi1`, plus what being in neither says."""
    return information(o, b * r, n) + information(n - b - r + o, (n - b) * (n - r), n)


def idf(o: Counts, b: Counts, r: Counts, n: Counts) -> Scores:
    """(o/b) log2(n / r): the share of the base, discounted when the candidate is common."""
    return o / b * log2(n / r)


def logodds(o: Counts, b: Counts, r: Counts, n: Counts) -> Scores:
    """log2(o / (b − o)): ranks by overlap alone. The half keeps a full overlap finite."""
    return log2(o / np.maximum(b - o, 0.5))


def information(joint: Counts, margins: Counts, n: Counts) -> Scores:
    """(joint/n) log2(joint n / margins), with 0 log 0 = 0, and accurate near independence."""
    margins = np.maximum(margins, 1.0)
    excess = (np.maximum(joint, 1.0) * n - margins) / margins
    ratio = 1 + excess
    lost = (excess - (ratio - 1)) / ratio  # what rounding took from the logarithm; log1p is slower
    return joint / n * (log2(ratio) + lost * BITS_PER_NAT)


def log2(x: Counts) -> Scores:
    """Of a positive number. The kernel puts its own in this one's place."""
    return np.log2(x)


def settled(scores: Scores) -> Scores:
    """Round to 37 bits, or 11 digits (Veltkamp's splitting), which is what ranking compares.

    Scores that are equal on paper, such as 3 log 3 and log 27, can differ in their last bits, and
    so can NumPy's logarithm and the kernel's. Neither may decide an order.
    """
    spread = scores * (2.0**SPARE_BITS + 1)
    return spread - (spread - scores)


FORMULAS: dict[str, Formula] = {f.__name__: f for f in (l1, l2, mi1, mi2, idf, logodds)}
STORED_MEASURES = tuple(FORMULAS)
WEIGHTED = "weighted"
MEASURES = (*STORED_MEASURES, WEIGHTED)


def formula_of(measure: str | float) -> Formula:
    """A stored measure by its name, or the niche-to-popular dial o / r^a by its exponent."""
    if isinstance(measure, str) and measure in FORMULAS:
        return FORMULAS[measure]
    if isinstance(measure, Real) and 0 <= float(measure) <= 1:
        return lambda o, b, r, n: o / r ** float(measure)
    raise ValueError(
        f"Unknown measure {measure!r}. Choose one of {', '.join(MEASURES)}, "
        "or an exponent from 0 to 1."
    )


def checked_names(measures: str | Iterable[str]) -> list[str]:
    """The distinct names, in the order given."""
    names = list(dict.fromkeys([measures] if isinstance(measures, str) else measures))
    if not names:
        raise ValueError(f"Name at least one measure of {', '.join(MEASURES)}.")
    for name in names:
        if name not in MEASURES:
            raise ValueError(f"Unknown measure {name!r}. Choose from {', '.join(MEASURES)}.")
    return names
