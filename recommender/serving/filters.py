"""Which items a list may hold. This is the only place that decides it."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery

from recommender.models import Category, Domain, Item, ItemTag, Refusal, Tag, Viewer
from recommender.models.tags import main_of
from recommender.serving import attributes
from recommender.sql import Among, compiled

# A filter that matches no more items than this is applied by fetching their ids.
NARROW = 2000
# Unless there are so few candidates that checking them all is quicker.
FEW_CANDIDATES = 100
FEW_LISTS = 20

# Of some ids, those that are not for one person, by rules that no queryset can hold.
Screen = Callable[[Sequence[int]], Collection[int]]
# By catalogue. Called once for a query, it gives the screen of each person's id.
SCREENS: dict[str, Callable[[], Callable[[int], Screen]]] = {}


class Filter(NamedTuple):
    lookup: str
    normalise: Callable[[Any], Any]


FILTERS = {
    "category": Filter("categories__key", Category.key_of),
    "tag": Filter("tag_counts__tag", Tag.key_of),
    "language": Filter("language", str.lower),
    "min_size": Filter("size__gte", int),
    "max_size": Filter("size__lte", int),
}


def normalised(filters: Mapping[str, Any]) -> dict[str, Any]:
    """Those that are not in FILTERS are the domain's own."""
    given = {name: value for name, value in filters.items() if value not in ("", None)}
    return given | {n: its.normalise(given[n]) for n, its in FILTERS.items() if n in given}


def is_narrow(filters: Mapping[str, Any]) -> bool:
    """Whether they leave so few items that sorting those beats walking the whole catalogue."""
    return not filters.keys().isdisjoint({"category", "tag", "among"})


def eligible(domain: Domain, filters: Mapping[str, Any], *, few: bool = False) -> QuerySet[Any]:
    """The listed items that match the normalised `filters`. That of `among` is a list of ids.

    Say `few` if only some of them will be asked for, by their ids.
    """
    lookups = {its.lookup: filters[name] for name, its in FILTERS.items() if name in filters}
    items = domain.listed()
    if "tag" in filters:
        its = FILTERS["tag"].lookup
        lookups[its] = Subquery(main_of(domain.realm, filters["tag"]))
        if few or "among" in filters:
            # Given a join, SQLite would start from all of the tag's items.
            carried = ItemTag.objects.filter(item=OuterRef("pk"), tag=lookups.pop(its))
            items = items.filter(Exists(carried))
    if "language" in filters and (few or "among" in filters):
        # As a range, or SQLite would start from all of the language's items.
        lookups["language__gte"] = lookups["language__lte"] = lookups.pop("language")
    if "among" in filters:
        lookups["pk__in"] = Among(filters["among"])
    return domain.narrow(attributes.matching(items.filter(**lookups), filters), filters)


def in_order(domain: Domain, filters: Mapping[str, Any], *order: str) -> QuerySet[Any]:
    """The eligible items, sorted by fields that follow the catalogue in one of Item's indexes."""
    items = eligible(domain, filters).order_by(*order)
    # Naming the catalogue makes the database walk that index. A few are quicker to sort.
    has_own_index = "language" in filters and order[0].lstrip("-") == "size"
    return items if is_narrow(filters) or has_own_index else items.filter(catalogue__key=domain.key)


def card_rows(
    items: QuerySet[Any], domain: Domain, viewer: Viewer, *more: Any
) -> QuerySet[Any, Any]:
    """What cards show of `items`, in the order of `card_columns`, and then `more`."""
    fields = domain.card_fields(viewer).values()
    return items.values_list("pk", "key", "title", "size", "language", *fields, *more)


@compiled
def _rows(
    domain: Domain, *, ids: list[int], person: int | None, **filters: str
) -> QuerySet[Any, Any]:
    return card_rows(
        eligible(domain, filters, few=True).filter(pk__in=Among(ids)), domain, Viewer(person)
    )


@compiled
def _matching(domain: Domain, limit: int, **filters: str) -> QuerySet[Any, Any]:
    return eligible(domain, filters).values_list("pk")[:limit]


def passing(domain: Domain, filters: Mapping[str, Any], most: int) -> list[int]:
    """The ids of some eligible items."""
    return [pk for (pk,) in _matching(domain, most, **filters)]


class Gate:
    """Checks candidates against the live tables, and remembers the answers for one query."""

    def __init__(
        self, domain: Domain, viewer: Viewer, filters: Mapping[str, Any], lists: int = 1
    ) -> None:
        self.domain, self.viewer, self.filters = domain, viewer, normalised(filters)
        # For many lists, it pays to learn at once which few items refuse any place.
        self._choosy = {pk for (pk,) in _with_refusals()} if lists > FEW_LISTS else None
        self._items: dict[int, dict[str, Any] | None] = {}

    def worth_checking(self, ids: np.ndarray) -> np.ndarray:
        """The positions in `ids` that a narrow filter does not already rule out."""
        if len(ids) <= FEW_CANDIDATES or self.narrow is None:
            return np.arange(len(ids))
        return np.flatnonzero(np.isin(ids, self.narrow))

    @cached_property
    def narrow(self) -> np.ndarray | None:
        """The ids that match the filters, if there are filters and few match."""
        if not self.filters:
            return None
        matching = passing(self.domain, self.filters, NARROW + 1)
        return np.array(matching, np.int64) if len(matching) <= NARROW else None

    def screen_of(self, person: int) -> Screen | None:
        return self._screens and self._screens(person)

    @cached_property
    def _screens(self) -> Callable[[int], Screen] | None:
        return SCREENS[self.domain.key]() if self.domain.key in SCREENS else None

    def check(
        self, ids: list[int], places: list[int] | None = None, screen: Screen | None = None
    ) -> list[dict[str, Any] | None]:
        """Each id's card fields, or None if it is not for the crowd of `places`, or is screened."""
        if unknown := [pk for pk in ids if pk not in self._items]:
            self._items.update(dict.fromkeys(unknown))
            rows = _rows(self.domain, ids=unknown, person=self.viewer.person_id, **self.filters)
            columns = self.domain.card_columns
            self._items.update((row[0], dict(zip(columns, row, strict=True))) for row in rows)
        doubtful = ids if self._choosy is None else list(self._choosy.intersection(ids))
        barred = refusing_places(doubtful, places) if doubtful and places is not None else set()
        if screen:
            barred.update(screen([pk for pk in ids if self._items[pk]]))
        return [None if pk in barred else self._items[pk] for pk in ids]


def refusing_places(ids: list[int], places: list[int]) -> set[int]:
    """Those of the items whose owners do not want them on the grid of any of `places`."""
    return {pk for (pk,) in _refusing(ids=ids, places=places)}


@compiled
def _refusing(*, ids: list[int], places: list[int]) -> QuerySet[Any, Any]:
    its_categories = Item.categories.through.objects.filter(item__in=Among(places)).values(
        "category"
    )
    applies = (
        Q(place__in=Among(places)) | Q(category__in=its_categories) | Q(place=None, category=None)
    )
    return Refusal.objects.filter(applies, item__in=Among(ids)).values_list("item")


@compiled
def _with_refusals() -> QuerySet[Any, Any]:
    return Refusal.objects.values_list("item").distinct()


def categories_in_use(domain: Domain) -> list[str]:
    """The names to offer in a filter. One that only private items have is left out."""
    return [name for (name,) in _categories_in_use(domain)]


def languages_in_use(domain: Domain) -> list[str]:
    """Steps from one code to the next along an index, so the number of items does not matter."""
    codes = [""]
    while rows := _next_language(domain, after=codes[-1]):
        codes.append(rows[0][0])
    return codes[1:]


@compiled
def _categories_in_use(domain: Domain) -> QuerySet[Any, Any]:
    in_use = Exists(domain.listed().filter(categories=OuterRef("pk")))
    return Category.objects.filter(in_use, catalogue__key=domain.key).values_list("name")


@compiled
def _next_language(domain: Domain, *, after: str) -> QuerySet[Any, Any]:
    return (
        domain.listed().filter(language__gt=after).order_by("language").values_list("language")[:1]
    )
