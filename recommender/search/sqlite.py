"""An index on SQLite: an FTS5 table, which triggers fill through a function of ours."""

from typing import Any

from django.db import connection, transaction

from recommender.search.index import Index
from recommender.search.terms import Match
from recommender.search.words import NAME, SLIP, TITLE, document

TRIGGERS = "SELECT name FROM sqlite_master WHERE type = 'trigger'"
EVENTS = ("insert", "update", "delete")
IN_ID_ORDER = True

PURGE_AFTER_SECONDS = 300
PAGES_PER_MERGE = 500


def prepare(connection: Any, **kwargs: Any) -> None:
    """Run for each new connection."""
    if connection.vendor == "sqlite":
        connection.connection.create_function("search_document", 2, document, deterministic=True)


def create(index: Index, trigger: str) -> list[str]:
    table, source = index.table, index.source
    insert = f"INSERT INTO {table} (rowid, words)"
    add = f"{insert} VALUES (new.id, search_document({index.texts('new')}));"
    remove = (
        f"DELETE FROM {table} WHERE rowid = old.id; "
        f"INSERT INTO {table}_removed VALUES (strftime('%s'));"
    )
    changed = " OR ".join(f"old.{column} IS NOT new.{column}" for column in index.columns)
    return [
        f"DROP TABLE IF EXISTS {table}",
        f"DROP TABLE IF EXISTS {table}_removed",
        f"CREATE VIRTUAL TABLE {table} USING fts5(words, detail = none, columnsize = 0, "
        f"prefix = '1 2 3', tokenize = \"ascii tokenchars '{TITLE}{NAME}{SLIP}'\")",
        f"CREATE TABLE {table}_removed (time INTEGER)",
        f"{insert} SELECT id, search_document({index.texts(source)}) FROM {source} "
        f"WHERE {index.has_text(source)} ORDER BY id",
        f"CREATE TRIGGER {trigger}_insert AFTER INSERT ON {source} "
        f"WHEN {index.has_text('new')} BEGIN {add} END",
        f"CREATE TRIGGER {trigger}_update AFTER UPDATE OF {', '.join(index.columns)} ON {source} "
        f"WHEN {changed} BEGIN {remove} {add} END",
        f"CREATE TRIGGER {trigger}_delete AFTER DELETE ON {source} BEGIN {remove} END",
    ]


def drop_trigger(index: Index, name: str) -> str:
    return f"DROP TRIGGER {name}"


def stored(index: Index) -> str:
    """A table of `id` and `words`. FTS5's own is quicker to read than the virtual one."""
    return f"(SELECT id, c0 AS words FROM {index.table}_content)"


def lookup(index: Index) -> str:
    """The ids of the rows that match one parameter, made by `expression`."""
    return f"SELECT rowid AS id FROM {index.table} WHERE {index.table} MATCH %s"


def expression(match: Match) -> str:
    groups = (" OR ".join(f'"{text}"{"*" * prefix}' for text, prefix in group) for group in match)
    return " AND ".join(f"({group})" for group in groups)


def holds(column: str) -> str:
    return f"instr({column}, %s) > 0"


def purge(index: Index) -> None:
    """Rewrite the index without its removed rows' words, which FTS5 only marks as deleted."""
    table = index.table
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT MAX(rowid) FROM {table}_removed WHERE strftime('%%s') - "
            f"(SELECT time FROM {table}_removed ORDER BY rowid LIMIT 1) >= %s",
            [PURGE_AFTER_SECONDS],
        )
        if (last := cursor.fetchone()[0]) is None:
            return
        # A negative number starts merging everything into one segment. A positive one carries on.
        _merge(table, -PAGES_PER_MERGE)
        while _merge(table, PAGES_PER_MERGE):
            pass
        cursor.execute(f"DELETE FROM {table}_removed WHERE rowid <= %s", [last])


@transaction.atomic
def _merge(table: str, pages: int) -> bool:
    """One short hold of the write lock. Returns whether there was anything to do."""
    before = connection.connection.total_changes
    with connection.cursor() as cursor:
        cursor.execute(f"INSERT INTO {table} ({table}, rank) VALUES ('merge', %s)", [pages])
    return connection.connection.total_changes - before > 1
