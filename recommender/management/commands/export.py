from argparse import ArgumentParser
from typing import Any, TextIO, cast

from recommender.importing.actions import write_export
from recommender.management.base import CATALOGUE_HELP, BaseCommand, catalogue_for


class Command(BaseCommand):
    help = "Write every record of a kind to standard output, sorted and ready to import again."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("kind", help="what to export, such as communities or memberships")
        parser.add_argument("--catalogue", help=CATALOGUE_HELP)

    def handle(self, *args: Any, kind: str, catalogue: str | None, **options: Any) -> None:
        self.stdout.ending = ""
        write_export(catalogue_for(kind, catalogue), kind, cast(TextIO, self.stdout))
