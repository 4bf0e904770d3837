from argparse import ArgumentParser
from typing import Any

from recommender.algorithms import MODELS
from recommender.algorithms.evaluation import SPLITS, Measurement
from recommender.evaluation.measuring import DEFAULT_K, DEFAULT_METHODS, measure
from recommender.management.base import DEFAULT_CATALOGUE, BaseCommand, positive
from recommender.management.progress import progress_bars
from recommender.models import domain_of


class Command(BaseCommand):
    help = "Hide a fifth of the signals, and measure how well each method recovers them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--catalogue", default=DEFAULT_CATALOGUE)
        parser.add_argument(
            "--method",
            action="append",
            help=f"any of {', '.join(MODELS)}, or workflow:NAME "
            f"(default: {', '.join(DEFAULT_METHODS)})",
        )
        parser.add_argument("--split", choices=SPLITS, default=SPLITS[0])
        parser.add_argument("--k", type=positive, default=DEFAULT_K, help="the length of a list")

    def handle(self, *args: Any, catalogue: str, split: str, k: int, **options: Any) -> None:
        domain, methods = domain_of(catalogue), options["method"] or DEFAULT_METHODS
        with progress_bars() as show:
            found = measure(domain, methods, split, k, lambda n, total: show(catalogue, n, total))
        for note in found.notes:
            self.note(note)
        self.write_rows(Measurement._fields, found.rows)
