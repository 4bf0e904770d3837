from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.template.defaultfilters import filesizeformat

from recommender.management.base import BaseCommand
from socialsite.backups.saving import save


class Command(BaseCommand):
    help = "Write the whole site to one file, while it runs: its rows, files and secret key."
    needs_database = False
    interrupted = "Interrupted. No backup was written."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a new file, such as site.zip")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        save(file)
        size = filesizeformat(file.stat().st_size)
        self.note(f"Wrote {file} ({size}). It holds everything private, so keep it safe.")
