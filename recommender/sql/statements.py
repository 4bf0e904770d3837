"""Querysets that are turned into SQL once and run many times.

Building a queryset's SQL costs ten times as much as running it. A hot path therefore keeps the
SQL, but still writes its rules as the querysets that everything else uses.
"""

import json
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import lru_cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import BooleanField, Expression, Field, JSONField, Model, QuerySet

M = TypeVar("M", bound=Model)
_READERS: dict[type, Callable[[Any], Any]] = {JSONField: json.loads, BooleanField: bool}


class Slot(Expression):
    """Stands for a value that is bound each time the statement runs."""

    def __init__(self, name: str) -> None:
        super().__init__(output_field=Field())
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


class Among(Expression):
    """Any number of values as one parameter: `filter(pk__in=Among(ids))`."""

    def __init__(self, values: Sequence[int] | Sequence[str], *, text: bool = False) -> None:
        super().__init__(output_field=Field())
        self.parameter = values if isinstance(values, Slot) else json.dumps(list(values))
        self.sql_type = "text" if text else "bigint"

    def as_sqlite(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "(SELECT value FROM json_each(%s))", [self.parameter]

    def as_postgresql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        rows = "json_array_elements_text(%s::json)"
        return f"(SELECT value::{self.sql_type} FROM {rows})", [self.parameter]


def bind(parameters: Sequence[Any], values: Mapping[str, Any]) -> list[Any]:
    """A statement's parameters, with its slots filled."""
    bound = {name: json.dumps(v) if isinstance(v, list) else v for name, v in values.items()}
    return [bound[p.name] if isinstance(p, Slot) else p for p in parameters]


def compiled(build: Callable[..., QuerySet[Any, Any]]) -> Callable[..., list[tuple[Any, ...]]]:
    """Turn a function that returns a `values_list` into one that returns its rows.

    Positional arguments shape the SQL, which is kept for each combination of them. Keyword
    arguments are bound on each call: `build` only sees placeholders, so it must not branch on
    them. Rows come as the driver gives them; on SQLite a boolean is 0 or 1.
    """

    @lru_cache(maxsize=256)
    def statement(shape: tuple[Hashable, ...], names: tuple[str, ...]) -> tuple[str, Any]:
        return build(*shape, **{name: Slot(name) for name in names}).query.sql_with_params()

    def run(*shape: Hashable, **values: Any) -> list[tuple[Any, ...]]:
        sql, parameters = statement(shape, tuple(values))
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.execute(sql, bind(parameters, values))
            return cursor.fetchall()

    return run


def instance_of(model: type[M], row: Sequence[Any]) -> M:
    """From a compiled `values_list()` of every field. It decodes JSON and booleans, not dates."""
    readers = (_READERS.get(type(field)) for field in model._meta.concrete_fields)
    values = [r(v) if r and v is not None else v for r, v in zip(readers, row, strict=True)]
    return model.from_db(DEFAULT_DB_ALIAS, (), values)
