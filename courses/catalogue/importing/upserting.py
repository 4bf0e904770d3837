"""Adding and updating a batch of rows that a few columns identify."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import NOT_PROVIDED, Field, Model

from recommender.importing.writer import Writer
from recommender.sql import Among

Row = Mapping[str, Any]


class Changes(NamedTuple):
    """Positions among the rows."""

    created: set[int]
    updated: set[int]


def stored(
    model: type[Model], unique: Sequence[str], rows: Sequence[Row]
) -> list[dict[str, Any] | None]:
    """What the database has for each row. Those of `unique` that are ids narrow the search."""
    ids = {
        name: {row[name] for row in rows} for name in ("listing_id", "term_id") if name in unique
    }
    among = {f"{name}__in": Among(list(values)) for name, values in ids.items()}
    found = model._default_manager.filter(**among).values()
    by_key = {tuple(each[name] for name in unique): each for each in found}
    return [by_key.get(tuple(row[name] for name in unique)) for row in rows]


def upsert(
    writer: Writer, model: type[Model], unique: Sequence[str], rows: Sequence[Row]
) -> Changes:
    """Inside a transaction. A column that a row lacks keeps its value, or has its default."""
    changes = Changes(set(), set())
    fields = _fields(model)
    updates: dict[str, dict[int, Any]] = defaultdict(dict)
    for place, (row, old) in enumerate(zip(rows, stored(model, unique, rows), strict=True)):
        if old is None:
            changes.created.add(place)
            continue
        for name, value in row.items():
            if value != old[name]:
                changes.updated.add(place)
                updates[name][old["id"]] = fields[name].get_db_prep_save(value, connection)
    insert(writer, model, [rows[place] for place in sorted(changes.created)])
    for name, values in updates.items():
        writer.update(model, name, values)
    return changes


def insert(writer: Writer, model: type[Model], rows: Sequence[Row]) -> None:
    columns = {}
    for name, field in _fields(model).items():
        default = field.get_default() if field.db_default is NOT_PROVIDED else field.db_default
        columns[name] = [field.get_db_prep_save(row.get(name, default), connection) for row in rows]
    writer.insert(model, columns)


def _fields(model: type[Model]) -> dict[str, "Field[Any, Any]"]:
    return {field.attname: field for field in model._meta.concrete_fields if not field.primary_key}
