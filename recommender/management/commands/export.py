from argparse import ArgumentParser
from typing import Any

from recommender.importing.actions import export
from recommender.management.base import DEFAULT_CATALOGUE, BaseCommand


class Command(BaseCommand):
    help = "Write every record of a kind as CSV, sorted and ready to import again."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("kind", help="what to export, such as communities or memberships")
        parser.add_argument("--catalogue", default=DEFAULT_CATALOGUE)

    def handle(self, *args: Any, kind: str, catalogue: str, **options: Any) -> None:
        self.write_rows(*export(catalogue, kind))
