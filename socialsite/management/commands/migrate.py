from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from django.conf import settings
from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from filelock import FileLock

from socialsite.services import same_key

# Any number, as long as every process uses the same.
ADVISORY_LOCK = 0x50C1A1
STEP_BY_STEP = ("app_label", "plan", "check_unapplied", "fake", "prune")


class Command(migrate.Command):
    help = "Bring the database up to date. Any number of these may start at once."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)  # type: ignore[arg-type]
        parser.add_argument(
            "--new-secret-key",
            action="store_true",
            help="accept this secret key in place of the one that the database was used with",
        )

    def handle(self, *args: Any, new_secret_key: bool, **options: Any) -> None:
        with same_key.suspended() if new_secret_key else nullcontext(), _alone():
            is_plain = not any(options[name] for name in STEP_BY_STEP)
            if is_plain and _create_if_empty() and options["verbosity"]:
                self.stdout.write("Created the database's tables.")
            super().handle(*args, **options)
            if not (options["plan"] or options["check_unapplied"]):
                same_key.record(replace=new_secret_key)


def _create_if_empty() -> bool:
    """Make the tables as the last migrations leave them, in a tenth of the time of every step.

    No migration adds rows to an empty database: what a new site needs follows `post_migrate`.
    """
    if connection.introspection.table_names():
        return False
    loader, applied = MigrationLoader(connection), MigrationRecorder.Migration
    models: list[Any] = [applied, *loader.project_state().apps.get_models()]
    with connection.schema_editor() as editor:
        for model in models:
            if model._meta.can_migrate(connection):
                editor.create_model(model)
        applied.objects.bulk_create(applied(app=app, name=name) for app, name in loader.graph.nodes)
    return True


@contextmanager
def _alone() -> Iterator[None]:
    """Either lock goes with its process, however that ends."""
    if connection.vendor != "postgresql":
        with FileLock(settings.DATA_DIR / "migrate.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
    try:
        yield
    finally:
        connection.close()
