"""Importing and exporting the fields that every catalogue's items have."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy

from recommender.importing import attributes
from recommender.importing.kinds import Kind
from recommender.importing.records import Records
from recommender.importing.tables import Field, Table, cells
from recommender.importing.writer import Writer
from recommender.models import Category, Domain, Item
from recommender.models.catalogue import MAX_CATEGORY, MAX_TEXT, MAX_TITLE
from recommender.sql import Among

ITEMS_PER_BATCH = 2000

Link = Item.categories.through


ITEM = Field(
    "item",
    cells.key,
    required=True,
    synonyms=("item id", "product", "product id", "sku", "movie id", "artist id", "book id"),
)


def item_fields(key: Field) -> list[Field]:
    return [
        key,
        Field("title", cells.line(MAX_TITLE), synonyms=("name", "group name", "community name")),
        Field("description", cells.text(MAX_TEXT), synonyms=("text", "about", "summary")),
        Field("category", cells.line(MAX_CATEGORY), synonyms=("category name", "topic", "genre")),
        Field("language", cells.language, synonyms=("lang", "locale")),
        Field("owner", cells.key, synonyms=("owner id", "organiser", "organizer", "creator")),
        Field("visibility", cells.choice(*Item.Visibility.values), synonyms=("privacy", "access")),
    ]


# A file's field, and the column that holds it.
COLUMNS = {
    "title": "title",
    "description": "text",
    "language": "language",
    "visibility": "visibility",
}


def load_items(
    records: Records, writer: Writer, also: Callable[[slice, list[int]], set[int]]
) -> None:
    """Upsert items. `also` makes the client's changes to a batch and returns the ids it touched.

    A new item gets its visibility in the transaction that creates it, so it is never exposed.
    """
    what = writer.items_name
    for batch in writer.batches(what, records.count, ITEMS_PER_BATCH):
        with writer.transaction():
            titles, texts = (
                records.values(field, batch) if field in records.columns else ()
                for field in ("title", "description")
            )
            ids, new = writer.find_items(records.values("item", batch), titles, texts)
            rows = writer.locked(Item.objects.filter(pk__in=Among(ids)))
            stored = {row["pk"]: row for row in rows.values("pk", "edited", *COLUMNS.values())}
            changed = also(batch, ids)
            for field in COLUMNS.keys() & records.columns.keys():
                changed |= _set(writer, COLUMNS[field], stored, ids, records.values(field, batch))
            if "attributes" in records.columns:
                changed |= _describe(writer, ids, records.values("attributes", batch))
            if "category" in records.repeated:
                changed |= _categorise(writer, stored, ids, records.repeated["category"][batch])
        writer.count(what, len(ids), len(new), updated=len(changed - set(new.values())))


def _set(
    writer: Writer, column: str, stored: dict[int, Any], ids: list[int], values: list[Any]
) -> set[int]:
    changes = {
        pk: value
        for pk, value in zip(ids, values, strict=True)
        if value is not None
        and pk in stored
        and value != stored[pk][column]
        and column not in stored[pk]["edited"]
    }
    writer.update(Item, column, changes)
    if column == "visibility" and Item.Visibility.PRIVATE in changes.values():
        writer.withdraw()
    return set(changes)


def _describe(writer: Writer, ids: list[int], texts: list[str | None]) -> set[int]:
    stored = dict(Item.objects.filter(pk__in=Among(ids)).values_list("pk", "facts"))
    changes = {
        pk: text
        for pk, given in zip(ids, texts, strict=True)
        if given and pk in stored and (text := attributes.merged(stored[pk], json.loads(given)))
    }
    writer.update(Item, "facts", changes)
    return set(changes)


def _categorise(
    writer: Writer, stored: dict[int, Any], ids: list[int], names: list[list[str]]
) -> set[int]:
    links = Link.objects.filter(item__in=Among(ids))
    present = set(links.values_list("item", "category__key"))
    added: dict[tuple[int, str], str] = {}
    for pk, its_names in zip(ids, names, strict=True):
        if pk in stored and "categories" not in stored[pk]["edited"]:
            for name in its_names:
                if (link := (pk, Category.key_of(name))) not in present:
                    added.setdefault(link, name)
    if added and not writer.dry_run:
        categories = writer.find_categories(list(added.values()))
        writer.insert(Link, {"item_id": [pk for pk, _key in added], "category_id": categories})
    return {pk for pk, _key in added}


def export_items(domain: Domain, owners: dict[int, list[str]]) -> Iterator[Sequence[Any]]:
    """A row per item, repeated for each further category or owner."""
    items = Item.objects.filter(catalogue__key=domain.key)
    categories = defaultdict(list)
    for pk, name in Link.objects.filter(item__in=items).values_list("item", "category__name"):
        categories[pk].append(name)
    # Sorted here, because databases do not agree on the order of text.
    rows = sorted(items.values_list("key", "pk", "title", "text", "language", "visibility"))
    for key, pk, title, text, language, visibility in rows:
        pairs = zip_longest(sorted(categories[pk]) or [""], sorted(owners.get(pk, [])))
        for category, owner in pairs:
            yield key, title, text, category, language, owner, visibility


def _described(domain: Domain) -> QuerySet[Item]:
    return Item.objects.filter(catalogue__key=domain.key).exclude(facts={})


def _export_plain(domain: Domain) -> Iterator[Sequence[Any]]:
    facts = dict(_described(domain).values_list("key", "facts"))
    for *row, _owner, visibility in export_items(domain, {}):
        last = [attributes.as_text(facts[row[0]]) if row[0] in facts else ""] if facts else []
        yield *row, visibility, *last


def _without_other_attributes(table: Table, given: Mapping[str, str]) -> Table:
    column = table.columns.get("attributes")
    return table.ignoring("attributes") if column and attributes.OTHER in column.values else table


# Owners are a client's idea, so a plain catalogue's items have none.
ITEMS = Kind(
    "items",
    [
        field
        for field in item_fields(replace(ITEM, synonyms=(*ITEM.synonyms, "id", "key")))
        if field.name != "owner"
    ]
    + [Field("attributes", attributes.FROM_CELLS)],
    derive=_without_other_attributes,
    unique=("item",),
    repeatable=("category",),
    load=lambda records, writer: load_items(records, writer, lambda batch, ids: set()),
    export=_export_plain,
    unused=lambda domain: () if _described(domain).exists() else ("attributes",),
    description=gettext_lazy("The titles and categories of what is recommended."),
)
