"""The tags of one item, as a viewer who may open it sees them."""

from typing import Any, NamedTuple

from django.db.models import QuerySet

from recommender.models import BarredTag, Domain, ItemTag, Tag, Tagging, Viewer
from recommender.models.tags import main_tag
from recommender.sql import compiled
from recommender.tags.rules import curates

ON_THE_PAGE, MOST_SHOWN = 8, 200


class Chip(NamedTuple):
    name: str
    people: int
    own: bool = False

    @property
    def url(self) -> str:
        return Tag.url_of(self.name)


class Box(NamedTuple):
    # The commonest, and all of the viewer's own.
    chips: list[Chip]
    curates: bool
    # Only for those who curate.
    barred: list[str]


def commonest(item_id: int) -> list[Chip]:
    return [Chip(name, people) for _pk, name, people in _commonest(ON_THE_PAGE, item=item_id)]


def box_of(viewer: Viewer, domain: Domain, item_id: int, limit: int = MOST_SHOWN) -> Box:
    rows = _commonest(limit, item=item_id)
    own = _own(item=item_id, person=viewer.person_id) if viewer.person_id and rows else []
    chips = [Chip(row[1], row[2], row in own) for row in dict.fromkeys([*rows, *own])]
    if not curates(viewer, domain, item_id):
        return Box(chips, False, [])
    barred = BarredTag.objects.filter(item=item_id).order_by("tag__key")
    return Box(chips, True, list(barred.values_list("tag__name", flat=True)))


def _in_order(item: int) -> QuerySet[Any, Any]:
    counts = ItemTag.objects.filter(item=item).order_by("-people", "tag__key")
    return counts.values_list("tag", "tag__name", "people")


@compiled
def _commonest(limit: int, *, item: int) -> QuerySet[Any, Any]:
    return _in_order(item)[:limit]


@compiled
def _own(*, item: int, person: int) -> QuerySet[Any, Any]:
    given = Tagging.objects.filter(item=item, person=person, withdrawn=False)
    return _in_order(item).filter(tag__in=given.values_list(main_tag()))
