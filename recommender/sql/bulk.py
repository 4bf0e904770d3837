"""Millions of rows in and out, without a Python object per row."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from django.db import connection
from django.db.models import Aggregate, BigIntegerField, Count, F, Func, Model, QuerySet, TextField

# SQLite takes at most 32,766.
VALUES_PER_STATEMENT = 20_000


def insert(model: type[Model], columns: Mapping[str, Sequence[Any]]) -> None:
    """Add rows to the model's own table, skipping those that break a unique constraint.

    `columns` maps a column's name to its values, as the database takes them. Other columns get
    their `db_default`.
    """
    quote = connection.ops.quote_name
    width, count = len(columns), len(next(iter(columns.values())))
    flat: list[Any] = [None] * (width * count)
    for position, values in enumerate(columns.values()):
        flat[position::width] = values

    def statement(rows: int) -> str:
        row = f"({','.join(['%s'] * width)})"
        return (
            f"INSERT INTO {quote(model._meta.db_table)} ({','.join(map(quote, columns))}) "
            f"VALUES {','.join([row] * rows)} ON CONFLICT DO NOTHING"
        )

    rows = VALUES_PER_STATEMENT // width
    step, rest = rows * width, count % rows
    whole = len(flat) - rest * width
    with connection.cursor() as cursor:
        if whole:
            chunks = [flat[start : start + step] for start in range(0, whole, step)]
            cursor.executemany(statement(rows), chunks)
        if rest:
            cursor.execute(statement(rest), flat[whole:])


def update(model: type[Model], column: str, values: Mapping[int, Any]) -> None:
    """Set one column of many rows. `values` maps a row's id to a value that the database takes."""
    quote = connection.ops.quote_name
    table, key = quote(model._meta.db_table), quote(str(model._meta.pk.column))
    statement = f"UPDATE {table} SET {quote(column)} = %s WHERE {key} = %s"
    with connection.cursor() as cursor:
        cursor.executemany(statement, [(value, pk) for pk, value in values.items()])


class _Joined(Aggregate):
    """A group's numbers as one comma-separated text."""

    function = "GROUP_CONCAT"
    output_field = TextField()

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        template = "STRING_AGG((%(expressions)s)::text, ',')"
        return self.as_sql(compiler, connection, template=template)


def packed(rows: QuerySet[Any], group: str, **columns: type) -> list[np.ndarray]:
    """Read `group` and the numeric `columns` (name to dtype) as parallel arrays, in one query.

    The database joins each group's values into one text, which NumPy parses: several times faster
    than fetching tuples. `group` should lead an index that covers the query.
    """
    joined = {f"_{name}": _Joined(name) for name in columns}
    groups = list(rows.order_by().values_list(group).annotate(_count=Count("*"), **joined))
    keys, counts, *texts = zip(*groups, strict=True) if groups else [()] * (2 + len(columns))
    return [np.repeat(np.array(keys, np.int64), np.array(counts, np.int64))] + [
        np.fromstring(",".join(text), dtype, count=sum(counts), sep=",")
        for text, dtype in zip(texts, columns.values(), strict=True)
    ]


class Epoch(Func):
    """A date and time as whole Unix seconds."""

    output_field = BigIntegerField()
    template = "CAST(EXTRACT(EPOCH FROM %(expressions)s) AS bigint)"

    def as_sqlite(self, compiler: Any, connection: Any, **extra: Any) -> Any:
        template = "CAST((julianday(%(expressions)s) - 2440587.5) * 86400 AS integer)"
        return self.as_sql(compiler, connection, template=template)


def add_to(model: Any, key: Mapping[str, Any], amounts: Mapping[str, int]) -> None:
    """Add to the counters of the row with this key, which is created if it is new."""
    model.objects.get_or_create(**key)
    model.objects.filter(**key).update(**{name: F(name) + more for name, more in amounts.items()})
