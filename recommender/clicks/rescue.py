"""Items for a search that finds few: those that were opened after it, and after its rewrites."""

from collections import Counter
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from recommender.clicks.part import opened_after
from recommender.clicks.rewrites import Surroundings
from recommender.models import Domain, Viewer
from recommender.serving.filters import Gate

# A search with fewer results than this is rescued.
FEW = 3
MAX_RESCUED = 6
ITEMS_PER_QUERY = 50
# Below this product of a query's score and an item's share of its clicks, they were stray ones.
STRAY = 0.002


class Rescued(NamedTuple):
    # The values of the domain's `card_columns`, by name.
    item: dict[str, Any]
    # Between 0 and 1, so below any ordinary result's.
    score: float
    query: str

    @property
    def reason(self) -> str:
        return _("Opened by people who searched for “%(query)s”") % {"query": self.query}


def rescue(
    domain: Domain,
    viewer: Viewer,
    around: Surroundings,
    found: Collection[int],
    filters: Mapping[str, Any] | None = None,
) -> list[Rescued]:
    """Listed items besides the ids in `found`, if those are few. The query's own come first."""
    if len(found) >= FEW or not around.part:
        return []
    first = around.near[0].query
    worth: Counter[int] = Counter()
    source: dict[int, str] = {}
    for near in around.near:
        items, clicks = opened_after(around.part, near.position)
        shares = (near.score * clicks[:ITEMS_PER_QUERY] / clicks.sum()).tolist()
        for item, share in zip(items[:ITEMS_PER_QUERY].tolist(), shares, strict=True):
            if share >= STRAY and source.setdefault(item, near.query) == near.query:
                worth[item] = (share + (near.query == first)) / 2
    ids = [item for item, _score in worth.most_common() if item not in found]
    cards = filter(None, Gate(domain, viewer, filters or {}).check(ids))
    rescued = [Rescued(card, round(worth[card["id"]], 8), source[card["id"]]) for card in cards]
    return rescued[:MAX_RESCUED]
