"""A table's rows as lines of JSON, each line a batch, whichever database they are from."""

import json
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

from django.apps.registry import Apps
from django.db import connection, models

BATCH = 5000
# The drivers take these as JSON gives them back.
_PLAIN = (models.IntegerField, models.FloatField, models.BooleanField, models.CharField)


def by_table(apps: Apps) -> dict[str, type[models.Model]]:
    every = apps.get_models(include_auto_created=True)
    return {m._meta.db_table: m for m in every if m._meta.managed and not m._meta.proxy}


def _fields(model: type[models.Model]) -> list[Any]:
    return list(model._meta.local_concrete_fields)


def lines_of(model: type[models.Model]) -> Iterator[bytes]:
    """The first line names the columns."""
    names = [field.attname for field in _fields(model)]
    yield _line(names)
    rows = model._base_manager.order_by().values_list(*names).iterator(BATCH)
    while batch := list(islice(rows, BATCH)):
        yield _line(batch)


def _line(value: list[Any]) -> bytes:
    # Not Django's encoder, which drops microseconds.
    return json.dumps(value, default=str, separators=(",", ":")).encode() + b"\n"


def load(model: type[models.Model], lines: Iterable[bytes]) -> None:
    batches, quote = map(json.loads, lines), connection.ops.quote_name
    known = {field.attname: field for field in _fields(model)}
    fields = [known[name] for name in next(batches)]
    columns, slots = ", ".join(quote(f.column) for f in fields), ", ".join(["%s"] * len(fields))
    statement = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({slots})"
    readers = [(at, reader) for at, field in enumerate(fields) if (reader := _reader(field))]
    with connection.cursor() as cursor:
        for rows in batches:
            for at, read in readers:
                for row in rows:
                    row[at] = read(row[at])
            cursor.executemany(statement, rows)


def _reader(field: Any) -> Callable[[Any], Any] | None:
    if isinstance(field.target_field if field.is_relation else field, (*_PLAIN, models.TextField)):
        return None
    return lambda value: (
        None
        if value is None and field.null
        else field.get_db_prep_value(field.to_python(value), connection)
    )
