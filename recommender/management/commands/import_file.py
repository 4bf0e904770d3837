from argparse import ArgumentParser, ArgumentTypeError
from dataclasses import astuple
from pathlib import Path
from typing import Any

from recommender.importing.actions import import_file
from recommender.management.base import CATALOGUE_HELP, BaseCommand, catalogue_for, reading
from recommender.management.progress import progress_bars


class Command(BaseCommand):
    help = "Add or update records from a CSV, TSV or xlsx file. A bad file changes nothing."
    interrupted = (
        "Interrupted. If writing had begun, the next import, rebuild or serve finishes it."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("kind", help="what the file holds, such as communities or memberships")
        parser.add_argument("file", type=Path)
        parser.add_argument("--catalogue", help=CATALOGUE_HELP)
        parser.add_argument(
            "--column",
            action="append",
            default=[],
            type=_mapping,
            metavar="FIELD=HEADER",
            help="read a field from the column with this header",
        )
        parser.add_argument("--term", help="for a course file that names none, or only by a code")
        parser.add_argument("--dry-run", action="store_true", help="count, but write nothing")

    def handle(self, *args: Any, kind: str, file: Path, dry_run: bool, **options: Any) -> None:
        catalogue, columns = catalogue_for(kind, options["catalogue"]), dict(options["column"])
        given = {"term": options["term"]} if options["term"] else {}
        with reading(file, "Nothing was imported.") as data, progress_bars() as show:
            summary = import_file(
                catalogue, kind, data, columns, given=given, dry_run=dry_run, progress=show
            )

        rows = [(what, *astuple(tally)) for what, tally in summary.tallies.items()]
        self.write_rows(["kind", "created", "updated", "unchanged"], rows)
        if summary.ignored_columns:
            self.note(f"Ignored columns: {', '.join(summary.ignored_columns)}")
        if summary.duplicate_rows:
            self.note(f"Rows merged with an earlier one: {summary.duplicate_rows:,}")
        for reason, count in summary.left_out.items():
            self.note(f"Rows left out because {reason}: {count:,}")
        for note in summary.notes:
            self.note(note)
        if dry_run:
            self.note("This was a dry run: nothing was written.")


def _mapping(text: str) -> tuple[str, str]:
    field, _equals, header = text.partition("=")
    if not field or not header:
        raise ArgumentTypeError(f"“{text}” should read FIELD=HEADER, such as user=member_id")
    return field.strip(), header
