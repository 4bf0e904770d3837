import pytest
from django.db.migrations import RunPython, RunSQL, SeparateDatabaseAndState
from django.db.migrations.loader import MigrationLoader

LIBRARIES = ("django", "allauth", "rest_framework_api_key")
DESCRIBE = """
from django.db import connection
with connection.cursor() as cursor:
    for table in connection.introspection.table_names():
        if not table.startswith("search_"):
            columns = connection.introspection.get_table_description(cursor, table)
            rules = connection.introspection.get_constraints(cursor, table).values()
            print(table, sorted((c.name, c.type_code, c.null_ok) for c in columns))
            print(sorted(str((rule["columns"], rule["unique"], rule["check"])) for rule in rules))
"""


@pytest.mark.system
def test_new_database_is_what_every_migration_in_turn_would_make(site, migrated):
    site.run("migrate", "contenttypes")
    site.run("migrate")

    stepwise, at_once = (each.run("shell", "-v0", "-c", DESCRIBE) for each in (site, migrated))

    assert "communities_membership" in at_once
    assert at_once == stepwise


def test_no_migration_runs_code_that_a_new_database_would_skip():
    for migration in MigrationLoader(None).disk_migrations.values():
        if not migration.__module__.startswith(LIBRARIES):
            kinds = set(map(type, migration.operations))
            assert kinds.isdisjoint({RunPython, RunSQL, SeparateDatabaseAndState}), migration
