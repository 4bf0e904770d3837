"""Installing the indexes around `migrate`, which knows nothing of them.

SQLite drops a table's triggers whenever a migration remakes it, and both databases refuse some
changes to a column that a trigger names. So the triggers go before any migration runs, and an
index that lacks its triggers is made afresh afterwards.
"""

import zlib
from types import ModuleType
from typing import Any

from django.db import connection, transaction

from recommender.search import postgresql, sqlite, words
from recommender.search.index import INDEXES, Index

DIALECTS = {"sqlite": sqlite, "postgresql": postgresql}


def dialect() -> ModuleType:
    return DIALECTS[connection.vendor]


def detach(plan: Any = None, **kwargs: Any) -> None:
    if plan:
        for index in INDEXES:
            _drop_triggers(index)


def install(**kwargs: Any) -> None:
    """Leaves alone an index that is complete and was made by the present rules."""
    for index in filter(_has_its_columns, INDEXES):
        definition = (dialect().create(index, ""), words.RULES)
        trigger = f"{index.table}__{zlib.crc32(repr(definition).encode()):x}"
        if _triggers(index) != {f"{trigger}_{event}" for event in dialect().EVENTS}:
            with transaction.atomic(), connection.cursor() as cursor:
                _drop_triggers(index)
                for statement in dialect().create(index, trigger):
                    cursor.execute(statement)


def purge() -> None:
    """Wipe what is left of deleted and edited text, which no search finds any more."""
    for index in INDEXES:
        dialect().purge(index)


def _triggers(index: Index) -> set[str]:
    with connection.cursor() as cursor:
        cursor.execute(dialect().TRIGGERS)
        return {name for (name,) in cursor.fetchall() if name.startswith(f"{index.table}__")}


def _drop_triggers(index: Index) -> None:
    with connection.cursor() as cursor:
        for name in _triggers(index):
            cursor.execute(dialect().drop_trigger(index, name))


def _has_its_columns(index: Index) -> bool:
    """Not so on a database that is only partly migrated."""
    if index.source not in connection.introspection.table_names():
        return False
    with connection.cursor() as cursor:
        columns = connection.introspection.get_table_description(cursor, index.source)
    return {*index.title, *index.text} <= {column.name for column in columns}
