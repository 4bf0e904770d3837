"""Writing many courses at once."""

from collections import defaultdict
from collections.abc import Mapping, Sequence, Set
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model

from courses.catalogue.models import Course
from recommender import sql
from recommender.models import Item


def save_columns(changes: Mapping[int, Mapping[str, Any]]) -> bool:
    """One statement for each course and table, so that the search index reads it only once."""
    connection = connections[DEFAULT_DB_ALIAS]
    quote = connection.ops.quote_name
    for model, primary in ((Item, "id"), (Course, "item_id")):
        fields = {field.name: field for field in model._meta.local_fields}
        alike = defaultdict(list)
        for pk, values in changes.items():
            if names := tuple(name for name in values if name in fields):
                prepared = (fields[n].get_db_prep_save(values[n], connection) for n in names)
                alike[names].append((*prepared, pk))
        with connection.cursor() as cursor:
            for names, rows in alike.items():
                columns = ", ".join(f"{quote(name)} = %s" for name in names)
                table = quote(model._meta.db_table)
                cursor.executemany(f"UPDATE {table} SET {columns} WHERE {primary} = %s", rows)
    return any(changes.values())


def save_links(
    model: type[Model], columns: Sequence[str], wanted: Mapping[int, Set[tuple[Any, ...]]]
) -> bool:
    """Leaves each owner, which is the first column, with just these rows."""
    rows = model._default_manager.filter(**{f"{columns[0]}__in": sql.Among(list(wanted))})
    stored = {row[1:]: row[0] for row in rows.values_list("pk", *columns)}
    needed = {(owner, *link) for owner, links in wanted.items() for link in links}
    if stale := [stored[row] for row in stored.keys() - needed]:
        model._default_manager.filter(pk__in=sql.Among(stale)).delete()
    if missing := sorted(needed - stored.keys()):
        sql.insert(model, dict(zip(columns, zip(*missing, strict=True), strict=True)))
    return bool(stale or missing)
