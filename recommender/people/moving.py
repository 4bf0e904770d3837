"""The engine's signals follow an item that is merged into another."""

from typing import Any

from django.db.models import Exists, F, OuterRef, Subquery

from recommender.models import (
    Answer,
    ClickCount,
    Feedback,
    Item,
    Link,
    Rating,
    SearchClick,
    Seed,
    Taste,
)
from recommender.sql import Among
from recommender.tags import following


def move_signals(duplicate: Item, survivor: Item) -> None:
    """Where a person said the same kind of thing about both, the survivor's stands."""
    identities: dict[Any, tuple[str, ...]] = {
        Feedback: ("person", "kind", "time"),
        Rating: ("person", "aspect"),
    }
    for model, identity in identities.items():
        same = {name: OuterRef(name) for name in identity}
        rows = model._default_manager.filter(item=duplicate.pk)
        rows.exclude(Exists(model._default_manager.filter(item=survivor.pk, **same))).update(
            item=survivor.pk
        )
        rows.delete()
    following.merge_items(duplicate, survivor)
    for taste in Taste.objects.filter(catalogue=survivor.catalogue_id).exclude(ignored=[]):
        if duplicate.pk in taste.ignored:
            taste.ignored = sorted({*taste.ignored, survivor.pk} - {duplicate.pk})
            taste.save(update_fields=["ignored"])
    _move_pairs(Link, ("source", "target"), (), duplicate.pk, survivor.pk)
    _move_pairs(Answer, ("seed", "item"), ("reviewer",), duplicate.pk, survivor.pk)
    _move_clicks(duplicate.pk, survivor.pk)
    if Seed.objects.filter(item=duplicate.pk).delete()[0]:
        Seed.objects.get_or_create(item_id=survivor.pk)


def _move_clicks(duplicate: int, survivor: int) -> None:
    """A person's click counts once, and imported counts add up."""
    counts = ClickCount.objects.filter(item=duplicate)
    both = ClickCount.objects.filter(item=survivor, query__in=counts.values("query"))
    theirs = counts.filter(query=OuterRef("query")).values("clicks")
    both.update(clicks=F("clicks") + Subquery(theirs))
    counts.filter(query__in=both.values("query")).delete()
    counts.update(item=survivor)

    rows = SearchClick.objects.filter(item=duplicate)
    moved = [
        SearchClick(item_id=survivor, **row) for row in rows.values("query_id", "person_id", "day")
    ]
    SearchClick.objects.bulk_create(moved, ignore_conflicts=True)
    rows.delete()


def _move_pairs(
    model: Any, ends: tuple[str, str], author: tuple[str, ...], duplicate: int, survivor: int
) -> None:
    """Drops a row that would repeat another, or lead from the survivor to itself."""
    for end, other in ends, ends[::-1]:
        identity = ("person", other, *author)
        held = set(model.objects.filter(**{end: survivor}).values_list(*identity))
        rows = model.objects.filter(**{end: duplicate})
        moving = [
            row[0]
            for row in rows.values_list("pk", *identity)
            if row[1:] not in held and row[2] not in (duplicate, survivor)
        ]
        rows.filter(pk__in=Among(moving)).update(**{end: survivor})
        rows.delete()
