"""Endpoints and pages against the floor, through the real server on one persistent connection."""

import random
import socket
import statistics
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import quote

from .related_items import in_new_process
from .sites import WORDS, Site, account, slipped
from .timing import Figure, seconds

ROUNDS, BLOCK = 5, 60
# A rare word is in this many titles, and in this many communities in all, whatever the site's size.
RARE = (2, 10)
RELATED = "/api/v1/catalogues/communities/related/?item={item}"
PERSONAL = "/api/v1/catalogues/communities/recommendations/"
BROWSER = "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0"


class Case(NamedTuple):
    job: str
    path: str
    signed_in: bool = False
    must: float | None = None
    aim: float | None = None
    # The Must and the Aim for ten times the data.
    growth: tuple[float, float] = (1.5, 1.1)


CASES = [
    Case("Related items over the API", RELATED, must=4, aim=2),
    Case("The same with the dial", RELATED + "&dial=0.8"),
    Case("The same in one category", RELATED + "&category=Topic+3"),
    Case("Recommendations over the API", PERSONAL, True, must=8, aim=4, growth=(4, 2)),
    Case("Community page, visitor", "/c/{item}/", must=10, aim=5),
    Case("Community page, signed in", "/c/{item}/", True, must=10, aim=5),
    Case("Home page with the feed", "/", True, must=10, aim=5, growth=(4, 2)),
    Case("Browsing a category, signed in", "/communities/?category=Topic+3", True),
    Case("Comparing the measures", "/c/{item}/compare/"),
    Case("Search page, one letter", "/search/?q=a", True, must=10, aim=5),
    Case("Search page, the commonest word", f"/search/?q={WORDS[0]}", True, must=10, aim=5),
    Case("Search page, two common words", f"/search/?q={WORDS[0]}+{WORDS[1]}", True, 10, 5),
    Case("Search page, a word in 1% of titles", f"/search/?q={WORDS[40]}", True, must=10, aim=5),
    Case("Search page, a rare word", "/search/?q={rare}", True, must=10, aim=5),
    Case("Search page, a rare word misspelt", "/search/?q={misspelt}", True, must=10, aim=5),
    Case("Search page, the commonest misspelt", f"/search/?q={slipped(WORDS[0])}", True, 10, 5),
    Case("Search page, a word like no other", "/search/?q=wxyzzyq", True, must=10, aim=5),
    Case("Suggestions, two letters", f"/search/suggestions/?q={WORDS[0][:2]}", True, 10, 5),
    Case("Suggestions, a rare word", "/search/suggestions/?q={rare}", True, must=10, aim=5),
    Case("Suggestions, misspelt", "/search/suggestions/?q={misspelt}", True, must=10, aim=5),
    Case("Search over the API", f"/api/v1/catalogues/communities/search/?q={WORDS[0]}"),
]


class Visit(NamedTuple):
    """What signs a request in, and the values that each `{name}` in a path may take."""

    headers: dict[str, str]
    values: Mapping[str, Sequence[object]]


def run(site: Site, tenth: Site) -> list[Figure]:
    return [*against_floor(CASES, as_a_searcher, site, tenth), in_an_experiment(site)]


def in_an_experiment(site: Site) -> Figure:
    """Against the same person's page with a measure chosen, which takes them out of it."""
    inside = Case("Community page in an experiment", "/c/{item}/", True)
    outside = inside._replace(path="/c/{item}/?measure=l2")
    in_new_process(_experiment, site, True)
    try:
        with server(site) as connection:
            visitor = Visitor(in_new_process(as_a_member, site), connection)
            pairs = [(visitor.time(inside), visitor.time(outside)) for _ in range(ROUNDS * BLOCK)]
    finally:
        in_new_process(_experiment, site, False)
    ours, usual = map(statistics.median, zip(*pairs, strict=True))
    return Figure(inside.job, ours, usual, ours / usual, 1.3, None, "ms", True)


def _experiment(site: Site, running: bool) -> None:
    site.set_up_here()
    from recommender.algorithms import STORED_MEASURES
    from recommender.experiments import actions
    from recommender.models import Viewer

    staff = Viewer(None, is_staff=True)
    experiment = actions.start(staff, "communities", STORED_MEASURES)
    if not running:
        actions.stop(staff, experiment.pk)


def against_floor(
    cases: Sequence[Case], visit: Callable[[Site], Visit], site: Site, tenth: Site | None = None
) -> list[Figure]:
    """`tenth` holds a tenth of the data of `site`. `visit` runs in a process of its own."""
    with ExitStack() as servers:
        visitor, *smaller = (
            Visitor(in_new_process(visit, each), servers.enter_context(server(each)))
            for each in filter(None, (site, tenth))
        )
        figures, growth = [], []
        for case in cases:
            # In blocks: straight after a heavier request, the floor would run on cold caches.
            sides = (visitor.time, visitor.floor, *(each.time for each in smaller))
            rounds = [
                [statistics.median(side(case) for _ in range(BLOCK)) for side in sides]
                for _ in range(ROUNDS)
            ]
            ours, floor, *small = map(statistics.median, zip(*rounds, strict=True))
            figures.append(
                Figure(case.job, ours, floor, ours / floor, case.must, case.aim, "ms", True)
            )
            if case.must and small:
                job, ratio = f"Ten times the data: {case.job.lower()}", ours / small[0]
                growth.append(Figure(job, ours, small[0], ratio, *case.growth, "ms", True))
    return figures + growth


class Visitor:
    """Asks about another item each time, so that no answer comes from a warm cache."""

    def __init__(self, visit: Visit, connection: HTTPConnection) -> None:
        self.visit, self.connection, self.chance = visit, connection, random.Random(0)

    def time(self, case: Case) -> float:
        values = {name: self.chance.choice(each) for name, each in self.visit.values.items()}
        path = case.path.format_map({name: quote(str(each)) for name, each in values.items()})
        headers = self.visit.headers if case.signed_in else {}
        return 1000 * seconds(lambda: _get(self.connection, path, headers))

    def floor(self, case: Case) -> float:
        # A catalogue's key opens nothing else, so its floor is a visitor's.
        signed_in = case.signed_in and "Cookie" in self.visit.headers
        return self.time(case._replace(path="/floor/", signed_in=signed_in))


def as_a_member(site: Site) -> Visit:
    """A generated person who has twenty communities."""
    site.set_up_here()
    from django.db.models import Count

    from recommender.models import Item, Person

    person = Person.objects.alias(joins=Count("memberships")).filter(joins=20).earliest("pk")
    return Visit(signed_in(person.key), {"item": list(Item.objects.values_list("key", flat=True))})


def as_a_searcher(site: Site) -> Visit:
    """The same person, who also knows the site's rare words."""
    headers, values = as_a_member(site)
    from recommender.models import Item

    titled, held = Counter[str](), Counter[str]()
    for title, text in Item.objects.values_list("title", "text"):
        titled.update(set(title.lower().split()))
        held.update({*title.lower().split(), *text.split()})
    rare = [word for word in WORDS if (titled[word], held[word]) == RARE]
    return Visit(headers, {**values, "rare": rare, "misspelt": list(map(slipped, rare))})


def signed_in(key: str) -> dict[str, str]:
    """The headers of a browser in which that person has signed in."""
    from django.test import Client

    client = Client()
    client.force_login(account(key))
    return {"Cookie": f"sessionid={client.cookies['sessionid'].value}; csrftoken={'a' * 32}"}


def _get(connection: HTTPConnection, path: str, headers: dict[str, str]) -> None:
    connection.request("GET", path, headers={"User-Agent": BROWSER, **headers})
    response = connection.getresponse()
    response.read()
    if response.status != 200:
        raise RuntimeError(f"{path} answered {response.status}.")


@contextmanager
def server(site: Site) -> Iterator[HTTPConnection]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    options = ["--interface", "wsgi", "--blocking-threads", "4", "--no-log", "--port", str(port)]
    command = [sys.executable, "-m", "granian", *options, "benchmarks.floor:application"]
    with (
        subprocess.Popen(command, env=site.environment) as process,
        closing(HTTPConnection("127.0.0.1", port)) as connection,
    ):
        try:
            _wait_for(connection)
            yield connection
        finally:
            connection.close()
            process.terminate()


def _wait_for(connection: HTTPConnection) -> None:
    for _ in range(300):
        try:
            return _get(connection, "/healthz", {})
        except OSError:
            connection.close()
            time.sleep(0.1)
    raise RuntimeError("The server did not start.")
