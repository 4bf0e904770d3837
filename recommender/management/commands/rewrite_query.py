from argparse import ArgumentParser
from typing import Any

from recommender.builds.actions import rebuild_and_wait
from recommender.clicks.part import CLICKS, MAX_REWRITES, clicks_part
from recommender.clicks.rewrites import SHOWN, built_queries, rewrites_of
from recommender.management.base import DEFAULT_CATALOGUE, BaseCommand, positive
from recommender.models import domain_of

NOT_BUILT = "No clicks are built. Import some if there are none, and run `socialsite rebuild`."


class Command(BaseCommand):
    help = "List the queries that lead to the same items as each QUERY, by SimRank++."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("queries", nargs="*", metavar="QUERY", help="default: all cleared ones")
        parser.add_argument("--catalogue", default=DEFAULT_CATALOGUE)
        parser.add_argument(
            "--limit", type=positive, default=SHOWN, help=f"per query; {MAX_REWRITES} are kept"
        )

    def handle(self, *args: Any, queries: list[str], catalogue: str, **options: Any) -> None:
        domain = domain_of(catalogue)
        # Asking for a build would also end a pause.
        may_build = CLICKS.applies(catalogue) and not domain.catalogue().schedule_paused
        if may_build and not clicks_part(catalogue):
            rebuild_and_wait(catalogue, [CLICKS.name])
        if not clicks_part(catalogue):
            self.note(NOT_BUILT)
        rows = (
            (query, rank, *rewrite)
            for query in queries or built_queries(domain)
            for rank, rewrite in enumerate(rewrites_of(domain, query, options["limit"]), start=1)
        )
        self.write_rows(["query", "rank", "rewrite", "score"], rows)
