from argparse import ArgumentParser
from typing import Any

from recommender.experiments.simulation import RUNS, VISITORS, Run, simulate
from recommender.experiments.tastes import METHODS
from recommender.management.base import DEFAULT_CATALOGUE, BaseCommand, positive
from recommender.management.progress import progress_bars
from recommender.models import domain_of


class Command(BaseCommand):
    help = "Interleave two methods for simulated visitors, to see how much traffic a test needs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("a", metavar="A", help=f"one of {', '.join(METHODS)}")
        parser.add_argument("b", metavar="B", help="a measure if A is one, and otherwise a model")
        parser.add_argument("--catalogue", default=DEFAULT_CATALOGUE)
        parser.add_argument("--visitors", type=positive, default=VISITORS, help="in each run")
        parser.add_argument("--runs", type=positive, default=RUNS)
        parser.add_argument("--seed", type=int, default=0)

    def handle(self, *args: Any, a: str, b: str, catalogue: str, **options: Any) -> None:
        asked = {name: options[name] for name in ("visitors", "runs", "seed")}
        with progress_bars() as show:
            found = simulate(
                domain_of(catalogue), [a, b], **asked, progress=lambda n, of: show(catalogue, n, of)
            )
        self.write_rows(Run._fields, found.runs)
        decided = sum(bool(run.winner) for run in found.runs)
        self.note(f"Simulated: {decided} of {len(found.runs)} runs had a winner. {found.advice}")
