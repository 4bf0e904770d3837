"""Searching the items of a catalogue."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from django.db.models import QuerySet

from recommender.models import ANONYMOUS, Domain, Item, Viewer
from recommender.search.engine import MAX_RESULTS, Hit, Like, search
from recommender.search.index import ITEMS, PREFERENCES, Scope
from recommender.search.spelling import Titles
from recommender.search.terms import Grade
from recommender.serving import attributes, boosts
from recommender.serving.filters import card_rows, eligible, is_narrow
from recommender.sql import Among, compiled


class Found(NamedTuple):
    # The values of the domain's `card_columns`.
    card: tuple[Any, ...]
    text: str
    visibility: str
    grade: Grade
    share: float


def find_items(
    domain: Domain,
    viewer: Viewer,
    wanted: str | Like,
    limit: int,
    offset: int = 0,
    *,
    own_private: bool = False,
    filters: Mapping[str, Any] | None = None,
    boosted: Sequence[boosts.Boost] = (),
) -> list[Found]:
    """Listed items: with the private ones that the viewer may open as non-staff, or filtered."""
    depth = boosts.reach(boosted, offset + limit, MAX_RESULTS)
    hits = _hits(domain, Viewer(viewer.person_id), wanted, depth, own_private, filters or {})
    if boosted:
        hits = [hits[at] for at in boosts.order(domain, boosted, [hit.id for hit in hits])]
    hits = hits[offset : offset + limit]
    ids = [hit.id for hit in hits]
    rows = _cards(domain, own_private, person=viewer.person_id, ids=ids) if ids else []
    by_id = {row[0]: row for row in rows}
    return [
        Found(row[:-2], row[-2], row[-1], *hit[1:]) for hit in hits if (row := by_id.get(hit.id))
    ]


def find_ids(domain: Domain, text: str, limit: int, filters: Mapping[str, Any]) -> list[int]:
    """The listed items that match both the text and the normalised filters, best first."""
    return [hit.id for hit in _hits(domain, ANONYMOUS, text, limit, False, filters)]


def suggest_items(domain: Domain, text: str, limit: int, offset: int) -> list[dict[str, Any]]:
    """The card fields of the listed items whose title or code is being typed."""
    found = find_items(domain, ANONYMOUS, text, limit, offset)
    cards = (result.card for result in found if result.grade > Grade.TEXT)
    return [dict(zip(domain.card_columns, card, strict=True)) for card in cards]


def item_titles(domain: Domain) -> Titles:
    """Only listed items lend their words to corrections, whoever asks."""
    return Titles(_scope(domain, False, False))


def _hits(
    domain: Domain,
    viewer: Viewer,
    wanted: str | Like,
    limit: int,
    own_private: bool,
    filters: Mapping[str, Any],
) -> list[Hit]:
    hits: dict[int, Hit] = {}
    if isinstance(wanted, str):
        for hit in (*_named(domain, wanted, filters), *_preferred(domain, wanted, filters)):
            hits.setdefault(hit.id, hit)
    if len(hits) < limit:
        # Attributes have no index, so a walk for a rare one would read the whole catalogue's.
        scope = _scope(domain, own_private, is_narrow(filters) or attributes.any_in(filters))
        for hit in search(scope, viewer, wanted, limit, **filters):
            hits.setdefault(hit.id, hit)
    return list(hits.values())[:limit]


def _named(domain: Domain, text: str, filters: Mapping[str, Any]) -> list[Hit]:
    named = domain.named(text)
    allowed = {pk for (pk,) in _allowed(domain, **_only(named, filters))} if named else set()
    return [Hit(pk, Grade.NAME) for pk in named if pk in allowed]


def _preferred(domain: Domain, text: str, filters: Mapping[str, Any]) -> Iterator[Hit]:
    """Those that match anyway: a preference changes the order, and never what is found."""
    for shares in filter(None, (prefer(domain, text) for prefer in PREFERENCES)):
        scope, narrowed = _scope(domain, False, True), _only(list(shares), filters)
        grades = {h.id: h.grade for h in search(scope, ANONYMOUS, text, len(shares), **narrowed)}
        yield from (Hit(pk, grades[pk], share) for pk, share in shares.items() if pk in grades)


def _only(ids: list[int], filters: Mapping[str, Any]) -> dict[str, Any]:
    return {**filters, "among": [*{*ids} & {*filters.get("among", ids)}]}


@compiled
def _allowed(domain: Domain, **filters: Any) -> QuerySet[Any, Any]:
    return eligible(domain, filters).values_list("pk")


def _findable(domain: Domain, viewer: Viewer, own_private: bool, **filters: Any) -> QuerySet[Any]:
    if not own_private:
        return eligible(domain, filters)
    return domain.listed() | domain.visible_to(viewer).filter(visibility=Item.Visibility.PRIVATE)


@cache
def _scope(domain: Domain, own_private: bool, narrow: bool) -> Scope:
    def rows(viewer: Viewer, **filters: Any) -> QuerySet[Any]:
        # Naming the catalogue lets the database walk its items by size.
        return _findable(domain, viewer, own_private, **filters).filter(catalogue__key=domain.key)

    return Scope(ITEMS, rows, ("-size", "id"), narrow)


@compiled
def _cards(
    domain: Domain, own_private: bool, *, person: int | None, ids: list[int]
) -> QuerySet[Any, Any]:
    viewer = Viewer(person)
    items = _findable(domain, viewer, own_private).filter(pk__in=Among(ids))
    return card_rows(items, domain, viewer, "text", "visibility")
