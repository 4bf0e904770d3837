"""Searching the items of a catalogue."""

from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

from django.db.models import QuerySet

from recommender.models import ANONYMOUS, Domain, Item, Viewer
from recommender.search.engine import Hit, Like, search
from recommender.search.index import ITEMS, Scope
from recommender.search.terms import Grade
from recommender.serving.filters import card_rows, eligible
from recommender.sql import Among, compiled


class Found(NamedTuple):
    # The values of the domain's `card_columns`.
    card: tuple[Any, ...]
    text: str
    visibility: str
    grade: Grade


def find_items(
    domain: Domain,
    viewer: Viewer,
    wanted: str | Like,
    limit: int,
    offset: int = 0,
    *,
    own_private: bool = False,
) -> list[Found]:
    """Listed items, and if asked the private ones that the viewer may open without being staff."""
    hits = _hits(domain, Viewer(viewer.person_id), wanted, offset + limit, own_private, {})[offset:]
    ids = [hit.id for hit in hits]
    rows = _cards(domain, own_private, person=viewer.person_id, ids=ids) if ids else []
    by_id = {row[0]: row for row in rows}
    return [
        Found(row[:-2], row[-2], row[-1], hit.grade) for hit in hits if (row := by_id.get(hit.id))
    ]


def find_ids(domain: Domain, text: str, limit: int, filters: Mapping[str, Any]) -> list[int]:
    """The listed items that match both the text and the normalised filters, best first."""
    return [hit.id for hit in _hits(domain, ANONYMOUS, text, limit, False, filters)]


def _hits(
    domain: Domain,
    viewer: Viewer,
    wanted: str | Like,
    limit: int,
    own_private: bool,
    filters: Mapping[str, Any],
) -> list[Hit]:
    hits = {}
    if isinstance(wanted, str) and (named := domain.named(wanted)):
        allowed = {pk for (pk,) in _allowed(domain, ids=named, **filters)}
        hits = {pk: Hit(pk, Grade.NAME) for pk in named if pk in allowed}
    if len(hits) < limit:
        for hit in search(_scope(domain, own_private), viewer, wanted, limit, **filters):
            hits.setdefault(hit.id, hit)
    return list(hits.values())[:limit]


@compiled
def _allowed(domain: Domain, *, ids: list[int], **filters: Any) -> QuerySet[Any, Any]:
    return eligible(domain, filters).filter(pk__in=Among(ids)).values_list("pk")


def _findable(domain: Domain, viewer: Viewer, own_private: bool, **filters: Any) -> QuerySet[Any]:
    if not own_private:
        return eligible(domain, filters)
    return domain.listed() | domain.visible_to(viewer).filter(visibility=Item.Visibility.PRIVATE)


@cache
def _scope(domain: Domain, own_private: bool) -> Scope:
    def rows(viewer: Viewer, **filters: Any) -> QuerySet[Any]:
        # Naming the catalogue lets the database walk its items by size.
        return _findable(domain, viewer, own_private, **filters).filter(catalogue__key=domain.key)

    return Scope(ITEMS, rows, ("-size", "id"))


@compiled
def _cards(
    domain: Domain, own_private: bool, *, person: int | None, ids: list[int]
) -> QuerySet[Any, Any]:
    viewer = Viewer(person)
    items = _findable(domain, viewer, own_private).filter(pk__in=Among(ids))
    return card_rows(items, domain, viewer, "text", "visibility")
