"""Millions of rows in and out, without a Python object per row."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from django.db import connection
from django.db.models import Aggregate, Count, Model, QuerySet, TextField

ROWS_PER_STATEMENT = 250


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

    step, rest = ROWS_PER_STATEMENT * width, count % ROWS_PER_STATEMENT
    whole = len(flat) - rest * width
    with connection.cursor() as cursor:
        if whole:
            chunks = [flat[start : start + step] for start in range(0, whole, step)]
            cursor.executemany(statement(ROWS_PER_STATEMENT), chunks)
        if rest:
            cursor.execute(statement(rest), flat[whole:])


class _Joined(Aggregate):
    """A group's numbers as one comma-separated text."""

    function = "GROUP_CONCAT"
    output_field = TextField()

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        template = "STRING_AGG((%(expressions)s)::text, ',')"
        return self.as_sql(compiler, connection, template=template)


def packed(rows: QuerySet[Any], group: str, columns: Mapping[str, type]) -> dict[str, np.ndarray]:
    """Read `group` and the numeric `columns` (name to dtype) as parallel arrays, in one query.

    The database joins each group's values into one text, which NumPy parses: several times faster
    than fetching tuples. `group` should lead an index that covers the query.
    """
    groups = list(rows.order_by().values_list(group).annotate(
        _count=Count("*"), **{f"_{name}": _Joined(name) for name in columns}
    ))
    counts = np.array([row[1] for row in groups], np.int64)
    arrays = {group: np.repeat(np.array([row[0] for row in groups], np.int64), counts)}
    for position, (name, dtype) in enumerate(columns.items(), start=2):
        arrays[name] = np.fromstring(",".join(row[position] for row in groups), dtype, sep=",")
    return arrays
