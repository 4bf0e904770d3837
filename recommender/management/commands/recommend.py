from argparse import ArgumentParser
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from threadpoolctl import threadpool_limits

from recommender.algorithms import MODELS
from recommender.builds.personal import DEFAULT_METHOD
from recommender.errors import Unknown
from recommender.management import methods
from recommender.management.base import BaseCommand, positive
from recommender.management.progress import progress_bars
from recommender.models import ANONYMOUS, Person, domain_of
from recommender.people.identity import ids_of
from recommender.serving import Listing, Query, recommend
from recommender.serving.plans import part_for

PEOPLE_PER_QUERY = 2000


class Command(BaseCommand):
    help = "List what each USER would be recommended."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("users", nargs="*", metavar="USER", help="keys (default: everyone)")
        methods.add_options(parser, [*MODELS, "workflow:NAME"])
        parser.set_defaults(method=None)
        parser.add_argument("--category", default="", help="only items in this category")
        parser.add_argument("--tag", default="", help="only items with this tag")
        parser.add_argument("--limit", type=positive, default=10, help="per person")

    def handle(self, *args: Any, users: list[str], catalogue: str, **options: Any) -> None:
        domain, filters = (
            domain_of(catalogue),
            {name: options[name] for name in ("category", "tag")},
        )
        unchosen = options["method"] is None and not options["param"]
        if options["method"] is None:
            options["method"] = DEFAULT_METHOD
        query = Query(
            catalogue,
            ANONYMOUS,
            method=options["method"],
            unchosen=unchosen,
            filters=filters,
            limit=options["limit"],
        )
        everyone = Person.objects.filter(realm=domain.realm, suspended=False)
        people = list(zip(users, ids_of(domain.realm, users), strict=True))
        if unknown := [key for key, pk in people if not pk]:
            raise Unknown(f"There is no user “{unknown[0]}” in {catalogue}.")
        if query.workflow is None:
            part = part_for(domain, options["method"])
            if part is None:
                self.note("Nothing is built yet, so these are fallbacks. Run `socialsite rebuild`.")
            model = methods.own_model(domain, part, options)
            query = replace(query, build=part.build if part else None, model=model)
        else:
            query = replace(query, parameters=dict(options["param"]))
            # A stranger's list, so that a mistake is refused before the header is written.
            recommend(replace(query, people=[0]))
        empty: list[Listing] = []
        rows = _rows(query, people or sorted(everyone.values_list("key", "pk")), empty)
        # For one history at a time, waking a second thread costs more than it saves.
        with threadpool_limits(1):
            self.write_rows(["user", "rank", "item", "score", "reason"], rows)
        if empty and query.workflow:
            small = sum(listing.too_few for listing in empty)
            why = f" For {small}, too few people could advise: try a wider group." if small else ""
            self.note(f"The workflow found nothing for {len(empty)} of these users.{why}")


def _rows(
    query: Query, people: list[tuple[str, int]], empty: list[Listing]
) -> Iterator[tuple[Any, ...]]:
    with progress_bars() as show:
        for start in range(0, len(people), PEOPLE_PER_QUERY):
            show("people", start, len(people))
            keys, ids = zip(*people[start : start + PEOPLE_PER_QUERY], strict=True)
            for key, listing in zip(keys, recommend(replace(query, people=ids)), strict=True):
                if not listing.cards:
                    empty.append(listing)
                for rank, card in enumerate(listing.cards, start=1):
                    yield key, rank, card.item["key"], card.score, card.reason
