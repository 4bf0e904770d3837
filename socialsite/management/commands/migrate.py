from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from django.conf import settings
from django.core.management.commands import migrate
from django.db import connection
from filelock import FileLock

from socialsite.services import same_key

# Any number, as long as every process uses the same.
ADVISORY_LOCK = 0x50C1A1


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
            super().handle(*args, **options)
            if not (options["plan"] or options["check_unapplied"]):
                same_key.record(replace=new_secret_key)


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
