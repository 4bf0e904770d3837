"""What the search page learns from clicks, and the tokens through which it learns."""

from collections.abc import Callable, Mapping
from itertools import chain
from typing import Any

from communities import cards as community_cards
from courses import cards as course_cards
from recommender.clicks.counting import PARAMETER
from recommender.clicks.rescue import rescue
from recommender.clicks.rewrites import related_searches, surroundings
from recommender.clicks.tokens import tokens_for
from recommender.models import Viewer
from socialsite.search.kinds import Kind, Result

_CARDS: dict[str, Callable[[list[Result]], list[Result]]] = {
    "communities": community_cards.from_items,
    "courses": course_cards.from_items,
}


def learned(
    kinds: Mapping[str, Kind], viewer: Viewer, text: str, context: Mapping[str, Any], tag: str
) -> dict[str, Any]:
    """Related searches and rescued items. The links in the context's `groups` get their tokens."""
    ordinary = {group["name"]: group["results"] for group in context["groups"]}
    is_first = not ("page" in context and context["page"].has_previous)
    arounds, rescued = [], []
    for name, kind in kinds.items():
        if not kind.domain:
            continue
        around = surroundings(kind.domain, text, context["corrected"])
        results, cards = ordinary.get(name, []), []
        found = [result["id"] for result in results]
        if is_first and (more := rescue(kind.domain, viewer, around, found, {"tag": tag})):
            cards = _CARDS[name]([each.item for each in more])
            for card, each in zip(cards, more, strict=True):
                card |= {"heading": card["title"], "snippet": each.reason}
            rescued.append({"kind": kind, "template": f"search/kinds.html#{name}", "cards": cards})
        shown = list(chain(results, cards))
        tokens = tokens_for(around.typed, viewer.person_id, [card["id"] for card in shown])
        for card, token in zip(shown, tokens, strict=True):
            card["found"] = "" if card.get("private") else f"?{PARAMETER}={token}"
        arounds.append(around)
    return {"rescued": rescued, "related_searches": related_searches(arounds)}
