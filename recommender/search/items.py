"""Searching the items of a catalogue."""

from functools import cache
from typing import Any, NamedTuple

from django.db.models import QuerySet

from recommender.models import Domain, Item, Viewer
from recommender.search.engine import Like, search
from recommender.search.index import ITEMS, Scope
from recommender.search.terms import Grade
from recommender.serving.filters import card_rows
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
    scope = _scope(domain, own_private)
    hits = search(scope, Viewer(viewer.person_id), wanted, offset + limit)[offset:]
    ids = [hit.id for hit in hits]
    rows = _cards(domain, own_private, person=viewer.person_id, ids=ids) if ids else []
    by_id = {row[0]: row for row in rows}
    return [
        Found(row[:-2], row[-2], row[-1], hit.grade) for hit in hits if (row := by_id.get(hit.id))
    ]


def _findable(domain: Domain, viewer: Viewer, own_private: bool) -> QuerySet[Any]:
    if not own_private:
        return domain.listed()
    return domain.listed() | domain.visible_to(viewer).filter(visibility=Item.Visibility.PRIVATE)


@cache
def _scope(domain: Domain, own_private: bool) -> Scope:
    def rows(viewer: Viewer) -> QuerySet[Any]:
        # Naming the catalogue lets the database walk its items by size.
        return _findable(domain, viewer, own_private).filter(catalogue__key=domain.key)

    return Scope(ITEMS, rows, ("-size", "id"))


@compiled
def _cards(
    domain: Domain, own_private: bool, *, person: int | None, ids: list[int]
) -> QuerySet[Any, Any]:
    viewer = Viewer(person)
    items = _findable(domain, viewer, own_private).filter(pk__in=Among(ids))
    return card_rows(items, domain, viewer, "text", "visibility")
