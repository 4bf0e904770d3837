"""Writing a backup while the site runs."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import version
from pathlib import Path
from tempfile import NamedTemporaryFile
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.core.files.storage import default_storage
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from recommender.errors import Refused
from socialsite.backups import FILES, FORMAT, KEY, MANIFEST, TABLES, tables

# A reader that blocks no writer. SQLite's usual transaction here would take the write lock.
_SNAPSHOT = {"sqlite": "BEGIN DEFERRED", "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ"}


def save(path: Path) -> None:
    """The file appears whole or not at all, and only its owner can read it."""
    if path.exists():
        raise Refused(f"{path} exists already. Choose another name.")
    try:
        with NamedTemporaryFile(dir=path.parent, prefix=f".{path.name}.", delete=False) as draft:
            try:
                with ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=1) as archive:
                    _write(archive)
                draft.flush()
                os.fsync(draft.fileno())
                Path(draft.name).rename(path)
            finally:
                Path(draft.name).unlink(missing_ok=True)
    except OSError as error:
        raise Refused(f"Cannot write {path}: {error.strerror}.") from error


def _write(archive: ZipFile) -> None:
    # As the database has them, so that a site can be backed up before it is migrated.
    loader = MigrationLoader(connection)
    applied = sorted(loader.applied_migrations.keys() & loader.graph.nodes.keys())
    if not applied:
        raise Refused(f"There is no site in {settings.DATA_DIR}, or in DATABASE_URL's database.")
    apps = loader.project_state(applied).apps
    manifest = {
        "format": FORMAT,
        "version": version("socialsite"),
        "created": timezone.now().isoformat(),
        "migrations": applied,
    }
    archive.writestr(MANIFEST, json.dumps(manifest, indent=2))
    archive.writestr(KEY, settings.SECRET_KEY)
    with _one_moment():
        for table, model in tables.by_table(apps).items():
            with archive.open(f"{TABLES}{table}.jsonl", "w", force_zip64=True) as entry:
                entry.writelines(tables.lines_of(model))
    # After the rows, because a file is stored before the row that names it.
    for name in _stored(""):
        with (
            suppress(FileNotFoundError),
            default_storage.open(name) as file,
            archive.open(FILES + name, "w", force_zip64=True) as entry,
        ):
            shutil.copyfileobj(file, entry)


@contextmanager
def _one_moment() -> Iterator[None]:
    with connection.cursor() as cursor:
        cursor.execute(_SNAPSHOT[connection.vendor])
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _stored(folder: str) -> Iterator[str]:
    with suppress(FileNotFoundError):  # A build may be pruned meanwhile.
        folders, files = default_storage.listdir(folder)
        yield from (folder + name for name in files if folder + name != KEY)
        for name in folders:
            yield from _stored(f"{folder}{name}/")
