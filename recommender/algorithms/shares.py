"""Shares of a total, and how sure they are."""

from math import sqrt

Z = 1.96


def wilson(hits: float, total: float) -> tuple[float, float]:
    """The 95% interval of hits / total. Unlike the usual one, it holds for small counts."""
    middle = hits + Z**2 / 2
    margin = Z * sqrt(max(hits * (total - hits), 0) / total + Z**2 / 4)
    return max((middle - margin) / (total + Z**2), 0), min((middle + margin) / (total + Z**2), 1)
