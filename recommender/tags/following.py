"""Tags follow a person who is claimed, suspended or erased, and an item that is merged."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from recommender.models import BarredTag, Item, ItemTag, Person, Tag, Tagging, Viewer, domain_of
from recommender.models.tags import main_tag
from recommender.sql import Among
from recommender.tags.counts import recount

# What makes two rows of one item the same.
_IDENTITY: dict[Any, tuple[str, ...]] = {Tagging: ("person", "tag"), BarredTag: ("tag",)}


def export(person: Person) -> dict[str, Any]:
    """By catalogue. An item that they may no longer see is left out."""
    own = Tagging.objects.filter(person=person).order_by("time", "pk")
    return {
        key: [
            {
                "item": item,
                "tag": name,
                "time": datetime.fromtimestamp(time / 1e6, UTC) if time else None,
                "withdrawn": withdrawn,
            }
            for item, name, time, withdrawn in own.filter(
                item__in=domain_of(key).visible_to(Viewer(person.pk))
            ).values_list("item__key", "tag__name", "time", "withdrawn")
        ]
        for key in sorted(set(own.values_list("item__catalogue__key", flat=True)))
    }


def erase(person: Person) -> None:
    """Words that nobody else has used go too."""
    own = Tagging.objects.filter(person=person)
    rows = list(own.values_list("item", "tag"))
    own.delete()
    recount(item for item, _tag in rows)
    theirs = Tag.objects.filter(pk__in=Among([tag for _item, tag in rows]), synonyms=None)
    used = (Exists(model.objects.filter(tag=OuterRef("pk"))) for model in _IDENTITY)
    theirs.filter(*(~each for each in used)).delete()


def move(history: Person, heir: Person) -> None:
    """Where both have a row, the heir's stands."""
    theirs = Tagging.objects.filter(person=history)
    items = list(theirs.values_list("item", flat=True))
    held = Tagging.objects.filter(person=heir, item=OuterRef("item"), tag=OuterRef("tag"))
    theirs.filter(~Exists(held)).update(person=heir)
    theirs.delete()
    recount(items)


def after_suspension(people: Sequence[int], suspended: bool) -> None:
    recount(Tagging.objects.filter(person__in=Among(people)).values_list("item", flat=True))


def merge_items(duplicate: Item, survivor: Item) -> None:
    """The duplicate's bars come along, unless the survivor carries that tag."""
    carried = ItemTag.objects.filter(item=survivor.pk).values("tag")
    BarredTag.objects.alias(main=main_tag()).filter(item=duplicate.pk, main__in=carried).delete()
    for model in _IDENTITY:
        rows = model.objects.filter(item=duplicate.pk)
        rows.filter(merged_from="").update(merged_from=duplicate.key)
        _hand_over(rows, survivor.pk)
    recount([duplicate.pk, survivor.pk])
    survivor.refresh_from_db(fields=["tag_words"])


def brought_by_merges(item_ids: list[int]) -> set[tuple[int, str]]:
    """Those of the items that hold another's tags, each with the key of that other."""
    merged = (m.objects.filter(item__in=Among(item_ids)).exclude(merged_from="") for m in _IDENTITY)
    return {row for rows in merged for row in rows.values_list("item", "merged_from").distinct()}


def hand_back(item_id: int, key: str, heir_id: int) -> None:
    """When a merge is undone, the tags that came from `key` go to the item that has it now."""
    for model in _IDENTITY:
        _hand_over(model.objects.filter(item=item_id, merged_from=key), heir_id)
    recount([item_id, heir_id])


def _hand_over(rows: QuerySet[Any], item_id: int) -> None:
    same = {name: OuterRef(name) for name in _IDENTITY[rows.model]}
    rows.filter(~Exists(rows.model.objects.filter(item=item_id, **same))).update(item=item_id)
    rows.delete()
