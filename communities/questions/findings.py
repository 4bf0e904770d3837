"""The one shape that every report's figures have, on a page, in a file and in the API."""

from typing import NamedTuple

from recommender.algorithms.shares import wilson

# A share of fewer people could point at one of them.
FEW = 10


class Finding(NamedTuple):
    measure: str
    group: str
    # How many the share is of.
    total: int | None = None
    # With its 95% interval. None where there are too few to say.
    value: float | None = None
    low: float | None = None
    high: float | None = None


def share(measure: str, group: str, hits: int, total: int) -> Finding:
    if total < FEW:
        return Finding(measure, group)
    return Finding(measure, group, total, hits / total, *wilson(hits, total))
