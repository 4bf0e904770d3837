from argparse import ArgumentParser
from typing import Any

from recommender.builds.actions import rebuild_and_wait
from recommender.builds.parts import RECIPES, recipes_of
from recommender.management.base import BaseCommand
from recommender.management.progress import progress_bars
from recommender.models import Catalogue


class Command(BaseCommand):
    help = "Build the recommendations now, and wait until they are published."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--catalogue", help="only this one (default: every catalogue)")
        parser.add_argument(
            "--part", action="append", default=[], choices=RECIPES, help="only this part"
        )

    def handle(self, *args: Any, catalogue: str | None, part: list[str], **options: Any) -> None:
        every = Catalogue.objects.values_list("key", flat=True)
        having = (key for key in every if not part or recipes_of(key).keys() & part)
        with progress_bars() as show:
            builds = [
                rebuild_and_wait(
                    key, part, lambda build: show(build.catalogue.key, *build.progress())
                )
                for key in ([catalogue] if catalogue else having)
            ]
        rows = [
            (build.catalogue.key, build.pk, part.name, part.state, round(took.total_seconds(), 2))
            for build in builds
            for part in build.parts.all()
            if (took := part.duration) is not None
        ]
        self.write_rows(["catalogue", "build", "part", "state", "seconds"], rows)
