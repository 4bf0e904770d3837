from argparse import ArgumentParser
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import Any

from recommender.management import methods
from recommender.management.base import DEFAULT_CATALOGUE, BaseCommand, positive
from recommender.models import ANONYMOUS, domain_of
from recommender.serving import GRID_SIZE, Listing, Query, recommend
from recommender.serving.query import ALL_MEASURES, LINK_MEASURES

ITEMS_PER_QUERY = 5000
NOT_BUILT = "Nothing is built yet, so these are fallbacks. Run `socialsite rebuild`."
NO_LINKS = (
    "No links between two different items are built, so these are fallbacks. "
    "Import some if there are none, and run `socialsite rebuild`."
)


class Command(BaseCommand):
    help = "List the items related to each ITEM, as a visitor would see them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("items", nargs="*", metavar="ITEM", help="keys (default: every item)")
        parser.add_argument("--catalogue", default=DEFAULT_CATALOGUE)
        parser.add_argument(
            "--measure",
            help=f"one of {', '.join(ALL_MEASURES)} (default: l2, or svd with only links)",
        )
        parser.add_argument("--method", help="workflow:NAME, in place of a measure")
        methods.add_parameters(parser)
        parser.add_argument("--dial", type=float, help="from 0 (niche) to 1 (popular)")
        parser.add_argument("--category", default="", help="only items in this category")
        parser.add_argument("--tag", default="", help="only items with this tag")
        parser.add_argument("--language", default="", help="only items in this language")
        parser.add_argument("--limit", type=positive, default=GRID_SIZE, help="per item")

    def handle(self, *args: Any, items: list[str], catalogue: str, **options: Any) -> None:
        query = Query(
            catalogue,
            ANONYMOUS,
            items or sorted(domain_of(catalogue).listed().values_list("key", flat=True)),
            measure=options["measure"],
            dial=options["dial"],
            method=options["method"],
            parameters=dict(options["param"]),
            filters={name: options[name] for name in ("category", "tag", "language")},
            limit=options["limit"],
        )
        # The first batch is asked for before the header is written, in case it is refused.
        first = recommend(replace(query, items=query.items[:ITEMS_PER_QUERY]))
        build = first[0].build if first else None
        if first and build is None and not query.method:
            self.note(NO_LINKS if first[0].subject.measure in LINK_MEASURES else NOT_BUILT)
        rows = (
            (listing.subject.key, rank, card.item["key"], card.score, card.source)
            for listing in chain(first, _later_batches(replace(query, build=build)))
            for rank, card in enumerate(listing.cards, start=1)
        )
        self.write_rows(["item", "rank", "related", "score", "source"], rows)


def _later_batches(query: Query) -> Iterator[Listing]:
    for start in range(ITEMS_PER_QUERY, len(query.items), ITEMS_PER_QUERY):
        yield from recommend(replace(query, items=query.items[start : start + ITEMS_PER_QUERY]))
