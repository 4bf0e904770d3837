"""The other way round: on whose grids an item is shown, and what each of them sends."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, QuerySet

from recommender.builds.published import serving
from recommender.builds.related import RELATED, rows_holding
from recommender.models import ANONYMOUS, Choice, Domain, Event, Item, Viewer
from recommender.serving import attribution
from recommender.serving.filters import Gate
from recommender.serving.pipeline import recommend
from recommender.serving.query import GRID_SIZE, Query
from recommender.sql import Among

MAX_PLACES = 200


@dataclass(frozen=True)
class Place:
    # Its card's fields.
    item: Mapping[str, Any]
    # Where on its first grid a visitor now finds the item, counted from 1.
    position: int | None
    views: int
    clicks: int
    joins: int


def places_of(domain: Domain, item: Item, viewer: Viewer, joins: Mapping[int, int]) -> list[Place]:
    """The busiest first. Only listed places are named. The client counts `joins` by place."""
    events = Event.objects.filter(item=item.pk, day__gt=attribution.today() - attribution.KEPT_DAYS)
    counts = {row[:2]: row[2] for row in events.values_list("place", "kind").annotate(n=Count("*"))}

    def traffic(pk: int) -> tuple[int, int, int]:
        clicks, views = (counts.get((pk, kind), 0) for kind in (Event.Kind.CLICK, Event.Kind.VIEW))
        return joins.get(pk, 0), clicks, views

    def largest_first(some: set[int]) -> QuerySet[Any, Any]:
        listed = domain.listed().filter(pk__in=Among(sorted(some)))
        return listed.order_by("-size", "pk").values_list("pk", flat=True)

    busy = {*joins, *(pk for pk, _kind in counts)}
    quiet = largest_first(_might_show(domain, item, viewer) - busy)[:MAX_PLACES]
    ids = [*sorted(largest_first(busy), key=traffic, reverse=True), *quiet][:MAX_PLACES]
    cards = [card for card in Gate(domain, viewer, {}).check(ids) if card]
    grids = recommend(Query(domain.key, ANONYMOUS, [card["key"] for card in cards]))

    places = []
    for card, grid in zip(cards, grids, strict=True):
        shown = [its.item["id"] for its in grid.cards]
        position = shown.index(item.pk) + 1 if item.pk in shown else None
        joined, clicks, views = sent = traffic(card["id"])
        if position or any(sent):
            places.append(Place(card, position, views, clicks, joined))
    return places


def _might_show(domain: Domain, item: Item, viewer: Viewer) -> set[int]:
    """Places that nobody has visited yet count too. Their real grids then settle it."""
    pins = Choice.objects.filter(related=item.pk, position__isnull=False)
    places = set(pins.values_list("item", flat=True))
    if part := serving(domain.key, RELATED):
        places.update(rows_holding(part, item.pk, depth=2 * GRID_SIZE))
    # Fallbacks are not stored, but are much the same in both directions.
    (own,) = recommend(Query(domain.key, viewer, [item.key], limit=100))
    return places | {card.item["id"] for card in own.cards}
