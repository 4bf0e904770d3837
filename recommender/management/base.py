"""What every command shares: CSV on standard output, and one clear message for a mistake."""

import os
import sys
from argparse import ArgumentTypeError
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO, cast

from django.core.management import base
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from recommender.errors import Refused, StorageDown
from recommender.importing.kinds import home_of
from recommender.importing.tables import MAX_FILE_BYTES, BadFile, write_csv

DEFAULT_CATALOGUE = "communities"
CATALOGUE_HELP = "default: courses for course files, and otherwise communities"


class BaseCommand(base.BaseCommand):
    # The checks import every view, which would double the time to start.
    requires_system_checks: list[str] = []
    needs_database = True
    interrupted = "Interrupted."

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            if self.needs_database:
                _require_migrated()
            return super().execute(*args, **options)
        except Refused as refusal:
            raise base.CommandError(str(refusal)) from refusal
        except OperationalError as error:
            raise base.CommandError(f"The database cannot be used: {error}") from error
        except StorageDown as error:
            raise base.CommandError(f"The storage cannot be used: {error}") from error
        except KeyboardInterrupt:
            raise base.CommandError(self.interrupted, returncode=130) from None
        except BrokenPipeError:
            # The reader, such as `head`, has seen enough. Python would complain again on exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return None

    def write_rows(self, header: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
        self.stdout.ending = ""
        write_csv(cast(TextIO, self.stdout), header, rows)

    def note(self, text: str) -> None:
        """Progress and remarks go to standard error, so that the output stays plain CSV."""
        self.stderr.write(text, style_func=str)


@contextmanager
def reading(file: Path, consequence: str = "") -> Iterator[bytes]:
    """The file's bytes. A fault that is found in them is reported under its name."""
    try:
        with file.open("rb") as stream:
            data = stream.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise Refused(f"Cannot read {file}: {error.strerror}.") from error
    try:
        yield data
    except BadFile as error:
        raise Refused(f"{file}: {error} {consequence}".strip()) from error


def catalogue_for(kind: str, chosen: str | None) -> str:
    return chosen or home_of(kind) or DEFAULT_CATALOGUE


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"“{text}” is not a whole number of 1 or more")
    return int(text)


def _require_migrated() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise Refused("The database is not up to date. Run `socialsite migrate` first.")
