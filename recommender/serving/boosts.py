"""Moving up, or down, the items that meet some conditions.

A boost divides an item's place, not its score. One list holds scores that cannot be compared, such
as a model's and a fallback's, and some are zero or negative.
"""

from collections.abc import Mapping, Sequence
from math import ceil, prod
from typing import Any, NamedTuple

from recommender.models import Domain
from recommender.serving.filters import NARROW, passing

MAX_BOOSTS = 5
LEAST_FACTOR, MOST_FACTOR = 0.001, 1000


class Boost(NamedTuple):
    # From `attributes.as_filters`.
    filters: Mapping[str, Any]
    # 2 takes the tenth item to the fifth place, and 0.5 to the twentieth.
    factor: float


def reach(boosts: Sequence[Boost], wanted: int, most: int) -> int:
    """How far down the list an item can be and still end among the first `wanted`."""
    spread = prod(max(boost.factor, 1 / boost.factor) for boost in boosts)
    return max(wanted, min(ceil(wanted * spread), most))


def order(domain: Domain, boosts: Sequence[Boost], ids: list[int]) -> list[int]:
    """The positions in `ids`, as the boosts arrange them."""
    factors = dict.fromkeys(ids, 1.0)
    for boost in boosts:
        for pk in passing(domain, {**boost.filters, "among": ids}, NARROW):
            factors[pk] *= boost.factor
    return sorted(range(len(ids)), key=lambda at: ((at + 1) / factors[ids[at]], -at))
