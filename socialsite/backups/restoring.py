"""Filling an empty site from a backup, of this version or an earlier one."""

import json
import zlib
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from django.apps.registry import Apps
from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from recommender.errors import Refused
from recommender.models import Item, Person
from recommender.search import upkeep
from socialsite import data_folder
from socialsite.backups import FILES, FORMAT, KEY, MANIFEST, TABLES, tables
from socialsite.environment import variable

Migration = tuple[str, str]


def restore(path: Path) -> None:
    """The rows arrive last, in one transaction, so after a failure it can simply run again."""
    try:
        with ZipFile(path) as archive:
            migrations, key = _checked(archive)
            _require_empty()
            apps = _tables_as_of(migrations)
            for name in archive.namelist():
                if name.startswith(FILES):
                    with archive.open(name) as file:
                        default_storage.delete(name.removeprefix(FILES))
                        default_storage.save(name.removeprefix(FILES), File(file))
            with transaction.atomic():
                _load(archive, apps)
                data_folder.adopt_key(key)
    except (BadZipFile, zlib.error) as error:
        raise Refused(f"{path} is not a whole backup: {error}.") from error
    except OSError as error:
        raise Refused(f"Cannot use {error.filename or path}: {error.strerror}.") from error
    call_command("migrate", interactive=False, verbosity=0)


def _checked(archive: ZipFile) -> tuple[list[Migration], str]:
    """The migrations that its tables had, and its secret key."""
    if not {MANIFEST, KEY} <= set(archive.namelist()):
        raise BadZipFile("`socialsite backup` did not write it")
    if damaged := archive.testzip():
        raise BadZipFile(f"{damaged} is damaged")
    manifest, key = json.loads(archive.read(MANIFEST)), archive.read(KEY).decode()
    migrations = [(app, name) for app, name in manifest.get("migrations", ())]
    known = MigrationExecutor(connection).loader.graph.nodes
    if manifest["format"] > FORMAT or not set(migrations) <= known.keys():
        raise Refused(
            f"A later socialsite made this backup ({manifest['version']}). Upgrade first."
        )
    if variable("SOCIALSITE_SECRET_KEY") and key != settings.SECRET_KEY:
        raise Refused(
            f"Set SOCIALSITE_SECRET_KEY to the backup's key, in its file {KEY}, or unset it."
        )
    return migrations, key


def _require_empty() -> None:
    present = connection.introspection.table_names()
    if any(m._meta.db_table in present and m._base_manager.exists() for m in (Person, Item)):
        raise Refused(
            "This site has data, which a restore would replace. "
            "Point SOCIALSITE_DATA_DIR, and DATABASE_URL if you use it, at empty ones."
        )


def _tables_as_of(migrations: list[Migration]) -> Apps:
    """Empty tables as that version had them. The search indexes follow once they are full."""
    upkeep.detach(plan=migrations)
    executor = MigrationExecutor(connection)
    if executor.loader.applied_migrations.keys() - set(migrations):
        executor.migrate([(app, None) for app in executor.loader.migrated_apps])
        executor = MigrationExecutor(connection)
    last_of_each_app = dict(sorted(migrations))
    executor.migrate(list(last_of_each_app.items()))
    return executor.loader.project_state(migrations).apps


def _load(archive: ZipFile, apps: Apps) -> None:
    models = tables.by_table(apps)
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), list(models)))
    for table, model in models.items():
        with archive.open(f"{TABLES}{table}.jsonl") as lines:
            tables.load(model, lines)
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)
    connection.check_constraints()
