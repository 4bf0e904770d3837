"""Keeps what follows from the taggings: `ItemTag`, `Item.tag_words` and `Tag.reach`."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from django.db import transaction
from django.db.models import Count, IntegerField, OuterRef, Subquery

from recommender import sql
from recommender.models import Catalogue, Item, ItemTag, Tag, Tagging
from recommender.models.tags import main_tag
from recommender.sql import Among

ITEMS_PER_BATCH = 500
# Beyond its commonest tags, an item's are noise to search and to the content model.
MOST_WORDS = 20
MOST_REACH = 5000


class Counted(Subquery):
    """How many rows a queryset has. Slice it, and the database counts no further."""

    template = "(SELECT COUNT(*) FROM (%(subquery)s) AS counted)"
    output_field = IntegerField()


def recount(item_ids: Iterable[int]) -> None:
    """Outside a transaction, it holds the write lock for one batch at a time."""
    ids, tags = sorted(set(item_ids)), set()
    for start in range(0, len(ids), ITEMS_PER_BATCH):
        tags |= _recount(ids[start : start + ITEMS_PER_BATCH])
    carriers = ItemTag.objects.filter(tag=OuterRef("pk")).exclude(
        item__visibility=Item.Visibility.PRIVATE
    )
    reach = Counted(carriers.values("pk")[:MOST_REACH])
    if tags:
        found = Tag.objects.filter(pk__in=Among(list(tags))).order_by("pk")
        with transaction.atomic():
            sql.update(Tag, "reach", dict(found.values_list("pk", reach)))


def lock(item_ids: Collection[int]) -> list[tuple[int, int, str]]:
    """Holds the items until the transaction ends. Gives their ids, catalogues and words."""
    items = Item.objects.filter(pk__in=Among(list(item_ids))).order_by("pk")
    return list(items.select_for_update(no_key=True).values_list("pk", "catalogue", "tag_words"))


@transaction.atomic
def _recount(ids: list[int]) -> set[int]:
    """Returns the tags that came or went."""
    items = lock(ids)
    catalogues = {pk: catalogue for pk, catalogue, _words in items}
    counted = Tagging.objects.counted().filter(item__in=Among(ids))
    groups = counted.values_list("item", main_tag()).annotate(n=Count("person", distinct=True))
    wanted = {(item, tag): people for item, tag, people in groups}
    rows = ItemTag.objects.filter(item__in=Among(ids)).values_list("item", "tag", "pk", "people")
    held = {(item, tag): (pk, people) for item, tag, pk, people in rows}

    new, gone = sorted(wanted.keys() - held.keys()), held.keys() - wanted.keys()
    if gone:
        ItemTag.objects.filter(pk__in=Among([held[pair][0] for pair in gone])).delete()
    changed = {pk: wanted[pair] for pair, (pk, n) in held.items() if wanted.get(pair, n) != n}
    sql.update(ItemTag, "people", changed)
    columns = {
        "item_id": [item for item, _tag in new],
        "tag_id": [tag for _item, tag in new],
        "catalogue_id": [catalogues[item] for item, _tag in new],
        "people": [wanted[pair] for pair in new],
    }
    sql.insert(ItemTag, columns)

    spelt = counted.exclude(tag__synonym_of=None).values_list("item", main_tag(), "tag__name")
    words = _words(wanted, spelt.distinct())
    reworded = {pk: words.get(pk, "") for pk, _c, old in items if words.get(pk, "") != old}
    sql.update(Item, "tag_words", reworded)
    if new or gone or changed:
        Catalogue.objects.filter(pk__in=set(catalogues.values())).mark_changed()
    return {tag for _item, tag in (*new, *gone)}


def _words(
    people: dict[tuple[int, int], int], synonyms: Iterable[tuple[int, int, str]]
) -> dict[int, str]:
    """In the order of the alphabet, so that they seldom change and are seldom indexed again."""
    tags = Tag.objects.filter(pk__in=Among(list({tag for _item, tag in people})))
    names = dict(tags.values_list("pk", "name"))
    commonest: dict[int, dict[int, list[str]]] = defaultdict(dict)
    for item, tag in sorted(people, key=lambda pair: (-people[pair], names[pair[1]])):
        if len(commonest[item]) < MOST_WORDS:
            commonest[item][tag] = [names[tag]]
    for item, tag, name in synonyms:
        commonest[item].get(tag, []).append(name)
    return {
        item: "\n".join(sorted(name for spellings in its.values() for name in spellings))
        for item, its in commonest.items()
    }
