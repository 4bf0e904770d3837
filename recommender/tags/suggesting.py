"""The tags that one person is likely to give an item."""

from collections.abc import Sequence
from typing import NamedTuple

from recommender.models import Domain


class Suggestion(NamedTuple):
    name: str
    # From 0 to 1.
    score: float
    reason: str


def suggest(
    domain: Domain,
    person_id: int | None,
    item_id: int,
    typed: str = "",
    chosen: Sequence[str] = (),
    limit: int = 5,
) -> list[Suggestion]:
    """Best first, without the `chosen` tags and those that the person has given the item."""
    return []
