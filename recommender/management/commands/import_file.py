from argparse import ArgumentParser, ArgumentTypeError
from dataclasses import astuple
from pathlib import Path
from typing import Any

from recommender.importing.actions import import_file
from recommender.management.base import DEFAULT_CATALOGUE, BaseCommand, reading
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
        catalogue, columns = options["catalogue"], dict(options["column"])
        with reading(file, "Nothing was imported.") as data, progress_bars() as show:
            summary = import_file(catalogue, kind, data, columns, dry_run=dry_run, progress=show)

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
