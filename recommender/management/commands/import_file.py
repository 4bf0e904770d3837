from argparse import ArgumentParser, ArgumentTypeError
from dataclasses import astuple
from pathlib import Path
from typing import Any

from recommender.errors import Refused
from recommender.importing.actions import import_file
from recommender.importing.tables import MAX_FILE_BYTES, BadFile
from recommender.management.base import DEFAULT_CATALOGUE, BaseCommand
from recommender.management.progress import progress_bars


class Command(BaseCommand):
    help = "Add or update records from a CSV, TSV or xlsx file. A bad file changes nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("kind", help="what the file holds, such as communities or memberships")
        parser.add_argument("file", type=Path)
        parser.add_argument("--catalogue", default=DEFAULT_CATALOGUE)
        parser.add_argument(
            "--column",
            action="append",
            default=[],
            type=_mapping,
            metavar="FIELD=HEADER",
            help="read a field from the column with this header",
        )
        parser.add_argument("--dry-run", action="store_true", help="count, but write nothing")

    def handle(self, *args: Any, kind: str, file: Path, dry_run: bool, **options: Any) -> None:
        try:
            with file.open("rb") as stream:
                data = stream.read(MAX_FILE_BYTES + 1)
        except OSError as error:
            raise Refused(f"Cannot read {file}: {error.strerror}.") from error
        columns = dict(options["column"])
        try:
            with progress_bars() as progress:
                summary = import_file(
                    options["catalogue"], kind, data, columns, dry_run=dry_run, progress=progress
                )
        except BadFile as error:
            raise Refused(f"{file}: {error} Nothing was imported.") from error

        rows = [(what, *astuple(tally)) for what, tally in summary.tallies.items()]
        self.write_rows(["kind", "created", "updated", "unchanged"], rows)
        if summary.ignored_columns:
            self.note(f"Ignored columns: {', '.join(summary.ignored_columns)}")
        if summary.duplicate_rows:
            self.note(f"Rows merged with an earlier one: {summary.duplicate_rows:,}")
        for reason, count in summary.left_out.items():
            self.note(f"Rows left out because {reason}: {count:,}")
        if dry_run:
            self.note("This was a dry run: nothing was written.")


def _mapping(text: str) -> tuple[str, str]:
    field, _equals, header = text.partition("=")
    if not field or not header:
        raise ArgumentTypeError(f"“{text}” should read FIELD=HEADER, such as user=member_id")
    return field.strip(), header
