"""The `links` and `answers` files, which every catalogue takes.

An export holds only what was imported. What people add on the site stays theirs to take back.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from recommender.importing.items import ITEM
from recommender.importing.kinds import Kind
from recommender.importing.records import Records
from recommender.importing.tables import BadFile, Field, Table, cells
from recommender.importing.writer import Writer
from recommender.models import Answer, Domain, Item, Link, Seed
from recommender.models.links import MAX_REVIEWER, MAX_SEEDS
from recommender.sql import Among

ROWS_PER_BATCH = 20_000


def _load_links(records: Records, writer: Writer) -> None:
    sources, targets = _ids(records, writer, "source", "target")
    for batch in writer.batches("links", records.count, ROWS_PER_BATCH):
        _add(writer, "links", Link, source_id=sources[batch], target_id=targets[batch])


def _load_answers(records: Records, writer: Writer) -> None:
    seeds, items = _ids(records, writer, "seed", "item")
    named = records.values("reviewer", slice(None)) if "reviewer" in records.columns else None
    reviewers = [name or "" for name in named or [""] * records.count]
    with writer.transaction():
        known = Seed.objects.filter(item__in=Among(list(set(seeds)))).values_list("pk", flat=True)
        writer.insert(Seed, {"item_id": sorted(set(seeds) - set(known))})
    for at in writer.batches("answers", records.count, ROWS_PER_BATCH):
        _add(
            writer, "answers", Answer, seed_id=seeds[at], item_id=items[at], reviewer=reviewers[at]
        )


def _ids(records: Records, writer: Writer, *fields: str) -> Iterator[list[int]]:
    """For each field, the id of the item that each record names."""
    columns = [records.columns[field] for field in fields]
    keys = list(dict.fromkeys(key for column in columns for key in column.values))
    ids = dict(zip(keys, writer.items(keys).tolist(), strict=True))
    for column in columns:
        yield np.array([ids[key] for key in column.values], np.int64)[column.codes].tolist()


def _add(writer: Writer, what: str, model: Any, **columns: list[Any]) -> None:
    rows, first = set(zip(*columns.values(), strict=True)), next(iter(columns))
    stored = model.objects.filter(person=None, **{f"{first}__in": Among(list(set(columns[first])))})
    with writer.transaction():
        new = sorted(rows.difference(stored.values_list(*columns)))
        writer.insert(model, {name: [row[i] for row in new] for i, name in enumerate(columns)})
    writer.count(what, len(rows), len(new))


def _check_answers(table: Table, domain: Domain) -> None:
    """A misspelt answer would count against every method, so it creates no item."""
    items = Item.objects.filter(catalogue__key=domain.key)
    for name in ("seed", "item"):
        column = table.columns[name]
        keys = domain.current_keys(column.values)
        known = set(items.filter(key__in=Among(keys, text=True)).values_list("key", flat=True))
        is_unknown = np.array([key not in known for key in keys], bool)[column.codes]
        if is_unknown.any():
            cause = _("there is no such item. Correct it, or import the items first")
            raise table.error(int(is_unknown.argmax()), name, cause)
    seeds = Seed.objects.filter(item__in=items).values_list("item__key", flat=True)
    if len({*seeds, *domain.current_keys(table.columns["seed"].values)}) > MAX_SEEDS:
        raise BadFile(_("A catalogue has at most %d seeds.") % MAX_SEEDS)


def _export_links(domain: Domain) -> Iterable[Any]:
    return _imported(Link.objects.filter(source__catalogue__key=domain.key), "source", "target")


def _export_answers(domain: Domain) -> Iterable[Any]:
    answers = Answer.objects.filter(seed__catalogue__key=domain.key)
    return _imported(answers, "seed", "item", "reviewer")


def _imported(rows: QuerySet[Any], start: str, end: str, *others: str) -> Iterable[Any]:
    return sorted(rows.filter(person=None).values_list(f"{start}__key", f"{end}__key", *others))


LINKS = Kind(
    "links",
    [
        Field("source", cells.key, required=True, synonyms=("from", "source id", "src")),
        Field("target", cells.key, required=True, synonyms=("to", "target id", "dst")),
    ],
    unique=("source", "target"),
    load=_load_links,
    export=_export_links,
    people=(),
    items=("source", "target"),
    description=gettext_lazy("“If you like this, try that”, from one item to another."),
)

ANSWERS = Kind(
    "answers",
    [
        Field("seed", cells.key, required=True, synonyms=("source", "seed id")),
        replace(ITEM, synonyms=(*ITEM.synonyms, "answer", "target")),
        Field("reviewer", cells.line(MAX_REVIEWER), synonyms=("user", "volunteer")),
    ],
    unique=("seed", "item", "reviewer"),
    load=_load_answers,
    export=_export_answers,
    people=(),
    items=("seed", "item"),
    check=_check_answers,
    description=gettext_lazy("Answer keys: the right recommendations for some seed items."),
)
