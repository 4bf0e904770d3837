"""Adding, changing and deleting a third party's items."""

from collections.abc import Sequence
from typing import Any

from recommender.importing import attributes
from recommender.importing.items import Link, load_items
from recommender.importing.tables import cells
from recommender.importing.writer import Writer
from recommender.intake import rows
from recommender.intake.batches import Outcome, as_records, require_small, writing
from recommender.models import Category, Domain, Item, Viewer
from recommender.models.catalogue import MAX_CATEGORY, MAX_TEXT, MAX_TITLE
from recommender.models.domain import require_manager
from recommender.people.identity import require_no_import
from recommender.sql import Among

MOST_CATEGORIES = 50
_category = rows.cell(cells.line(MAX_CATEGORY))


def _categories(value: Any) -> list[str]:
    names = value if isinstance(value, list) else [value]
    if len(names) > MOST_CATEGORIES:
        raise ValueError(f"has more than {MOST_CATEGORIES} names")
    return list(filter(None, map(_category, names)))


READERS: dict[str, rows.Reader] = {
    "item": rows.key,
    "title": rows.cell(cells.line(MAX_TITLE)),
    "description": rows.cell(cells.text(MAX_TEXT)),
    "category": _categories,
    "language": rows.cell(cells.language),
    "attributes": attributes.checked,
    "hidden": rows.flag,
}
_FIELDS = ("item", "title", "description", "language", "visibility", "attributes")


def put_items(actor: Viewer, domain: Domain, batch: Any) -> Outcome:
    """Fields that are left out stay as they are. Given categories replace the item's own."""
    require_manager(actor, domain.key)
    sent = rows.read(batch, READERS, ["item"])
    items = rows.combined(sent, "item")
    for row in items:
        if "title" in row:
            row["title"] = row["title"] or row["item"]
        if "hidden" in row:
            row["visibility"] = "private" if row["hidden"] else "public"
        if "attributes" in row:
            row["attributes"] = attributes.as_text(row["attributes"])
    records, named = as_records(items, _FIELDS), [row.get("category") for row in items]
    records.repeated["category"] = [names or [] for names in named]
    with writing(domain) as writer:
        require_small(sent, "item", writer.catalogue.items.all(), "facts")
        load_items(records, writer, lambda part, ids: _unfile(writer, ids, named[part]))
    return Outcome.of(writer, [writer.items_name], len(sent), len(sent))


def _unfile(writer: Writer, ids: list[int], named: list[list[str] | None]) -> set[int]:
    """Take items out of the categories that they no longer name, and return those items."""
    kept = {
        pk: set(map(Category.key_of, names))
        for pk, names in zip(ids, named, strict=True)
        if names is not None
    }
    links = Link.objects.filter(item__in=Among(list(kept)))
    found = links.values_list("pk", "item", "category__key")
    gone = {pk: item for pk, item, key in found if key not in kept[item]}
    if gone:
        writer.delete(Link.objects.filter(pk__in=Among(list(gone))))
    return set(gone.values())


def delete_items(actor: Viewer, domain: Domain, keys: Sequence[str]) -> None:
    """With their feedback, tags and links. An unknown key is ignored, so a retry succeeds."""
    require_manager(actor, domain.key)
    with writing(domain) as writer:
        require_no_import(domain.realm)
        named = Among(domain.current_keys(keys), text=True)
        writer.delete(Item.objects.filter(catalogue=writer.catalogue, key__in=named))
