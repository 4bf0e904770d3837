"""The items on a map: those that were marked, and the results."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery
from django.db.models.functions import Left

from recommender.models import Domain, Item, Viewer
from recommender.serving import Card
from recommender.serving.filters import card_rows
from recommender.serving.query import Subject
from recommender.sql import Among, compiled

SUMMARY = 180


@dataclass(slots=True)
class Node:
    # The domain's `card_columns`.
    item: Mapping[str, Any]
    # A result's is cut just past SUMMARY.
    text: str
    category: str
    # None for a marked item.
    card: Card | None = None
    off: bool = False

    def subject(self) -> Subject:
        item = self.item
        return Subject(item["id"], item["key"], item["title"], self.text, off=self.off)


def name_of(domain: Domain, key: str, title: str) -> str:
    return f"{key} {title}" if domain.known_by_key and key != title else title


def marked(domain: Domain, viewer: Viewer, keys: Sequence[str]) -> dict[str, Node]:
    """By the keys given. One that the viewer may not see is left out, like one that is unknown."""

    def visible(keys: list[str]) -> dict[str, Node]:
        rows = _marked(domain, viewer.is_staff, person=viewer.person_id, keys=keys) if keys else []
        return {
            row[1]: Node(
                dict(zip(domain.card_columns, row, strict=True)), text, name or "", None, off
            )
            for *row, text, name, off in rows
        }

    found = visible(list(keys))
    if missing := [key for key in keys if key not in found]:
        current = dict(zip(missing, domain.current_keys(missing), strict=True))
        successors = visible([now for key, now in current.items() if now != key])
        found |= {key: successors[now] for key, now in current.items() if now in successors}
    return found


def of_cards(cards: Sequence[Card]) -> list[Node]:
    rows = _previews(ids=[card.item["id"] for card in cards]) if cards else []
    previews = {pk: (text, category or "") for pk, text, category in rows}
    return [Node(card.item, *previews.get(card.item["id"], ("", "")), card) for card in cards]


def _first_category() -> Subquery:
    categories = Item.categories.through.objects.filter(item=OuterRef("pk")).order_by("pk")
    return Subquery(categories.values("category__name")[:1])


@compiled
def _marked(
    domain: Domain, is_staff: bool, *, person: int | None, keys: list[str]
) -> QuerySet[Any, Any]:
    viewer = Viewer(person, is_staff)
    items = domain.visible_to(viewer).filter(key__in=Among(keys, text=True))
    return card_rows(items, domain, viewer, "text", _first_category(), "curation__off")


@compiled
def _previews(*, ids: list[int]) -> QuerySet[Any, Any]:
    items = Item.objects.filter(pk__in=Among(ids))
    return items.values_list("pk", Left("text", SUMMARY + 1), _first_category())
