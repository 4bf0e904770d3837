from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from recommender.management.base import BaseCommand
from socialsite.backups.restoring import restore
from socialsite.server.preparation import sole_server


class Command(BaseCommand):
    help = "Fill an empty site from a backup, on either database."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="what `socialsite backup` wrote")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        with sole_server():
            restore(file)
        self.note("The site is restored.")
