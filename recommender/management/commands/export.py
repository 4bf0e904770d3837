from argparse import ArgumentParser
from typing import Any

from recommender.importing.actions import export
from recommender.management.base import CATALOGUE_HELP, BaseCommand, catalogue_for


class Command(BaseCommand):
    help = "Write every record of a kind as CSV, sorted and ready to import again."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("kind", help="what to export, such as communities or memberships")
        parser.add_argument("--catalogue", help=CATALOGUE_HELP)

    def handle(self, *args: Any, kind: str, catalogue: str | None, **options: Any) -> None:
        self.write_rows(*export(catalogue_for(kind, catalogue), kind))
