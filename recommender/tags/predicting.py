"""The tags that fit an item, and that nobody has given it yet."""

from recommender.models import Domain
from recommender.tags.suggesting import Suggestion


def predicted(domain: Domain, item_id: int, limit: int = 5) -> list[Suggestion]:
    return []
