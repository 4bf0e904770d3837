"""Hiding rows from workflows, for offline scoring.

They wait in temporary tables, because binding them to every statement would take longer than it.
"""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db import connection

from recommender.flexrecs.compiler.statement import Statement

PAIRS, SIZES = "held_out_pairs", "held_out_sizes"
Rows = Iterable[tuple[int, int]]


@contextmanager
def hiding(pairs: Rows, sizes: Rows = ()) -> Iterator[None]:
    """An Ask with `held_out` then finds no such (person, item), and items have these sizes."""
    try:
        _fill(PAIRS, "person BIGINT, item BIGINT, PRIMARY KEY (person, item)", pairs)
        _fill(SIZES, "item BIGINT PRIMARY KEY, size BIGINT", sizes)
        yield
    finally:
        with connection.cursor() as cursor:
            for table in (PAIRS, SIZES):
                cursor.execute(f"DROP TABLE IF EXISTS {table}")


def _fill(table: str, columns: str, rows: Rows) -> None:
    sql = Statement(connection.vendor)
    given = sql.view("a, b", sql.unpacked("rows", ["BIGINT", "BIGINT"]))
    select, _slots = sql.finish(f"SELECT DISTINCT a, b FROM {given}")
    with connection.cursor() as cursor:
        cursor.execute(f"CREATE TEMPORARY TABLE {table} ({columns})")
        cursor.execute(f"INSERT INTO {table} {select}", [json.dumps(list(rows))])
        if not sql.sqlite:
            cursor.execute(f"ANALYZE {table}")
