"""Endpoints and pages against the floor, through the real server on one persistent connection."""

import random
import socket
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from typing import NamedTuple

from .related_items import in_new_process
from .sites import WORDS, Site
from .timing import Figure, seconds

ROUNDS, BLOCK = 5, 60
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
    Case("Search page, a rare word", f"/search/?q={WORDS[2000]}", True, must=10, aim=5),
    Case("Search over the API", f"/api/v1/catalogues/communities/search/?q={WORDS[0]}"),
]


def run(site: Site, tenth: Site) -> list[Figure]:
    """`tenth` holds a tenth of the data of `site`."""
    with _server(site) as connection, _server(tenth) as smaller:
        visitor, small_visitor = _Visitor(site, connection), _Visitor(tenth, smaller)
        figures, growth = [], []
        for case in CASES:
            # In blocks: straight after a heavier request, the floor would run on cold caches.
            sides = (visitor.time, visitor.floor, small_visitor.time)
            rounds = [
                [statistics.median(side(case) for _ in range(BLOCK)) for side in sides]
                for _ in range(ROUNDS)
            ]
            ours, floor, small = map(statistics.median, zip(*rounds, strict=True))
            figures.append(
                Figure(case.job, ours, floor, ours / floor, case.must, case.aim, "ms", True)
            )
            if case.must:
                job = f"Ten times the data: {case.job.lower()}"
                growth.append(Figure(job, ours, small, ours / small, *case.growth, "ms", True))
    return figures + growth


class _Visitor:
    """Asks about another community each time, so that no answer comes from a warm cache."""

    def __init__(self, site: Site, connection: HTTPConnection) -> None:
        self.connection, self.chance = connection, random.Random(0)
        self.cookie, self.items = in_new_process(_sign_in, site)

    def time(self, case: Case) -> float:
        path = case.path.format(item=self.chance.choice(self.items))
        headers = {"Cookie": self.cookie} if case.signed_in else {}
        return 1000 * seconds(lambda: _get(self.connection, path, headers))

    def floor(self, case: Case) -> float:
        return self.time(case._replace(path="/floor/"))


def _sign_in(site: Site) -> tuple[str, list[str]]:
    """The cookie of a generated person who has twenty communities, and every item's key."""
    site.set_up_here()
    from django.db.models import Count
    from django.test import Client

    from commons.accounts.models import User
    from recommender.models import Item, Person

    person = Person.objects.alias(joins=Count("memberships")).filter(joins=20).earliest("pk")
    client = Client()
    client.force_login(User.objects.get_or_create(username="benchmark", person=person)[0])
    cookie = f"sessionid={client.cookies['sessionid'].value}; csrftoken={'a' * 32}"
    return cookie, list(Item.objects.values_list("key", flat=True))


def _get(connection: HTTPConnection, path: str, headers: dict[str, str]) -> None:
    connection.request("GET", path, headers={"User-Agent": BROWSER, **headers})
    response = connection.getresponse()
    response.read()
    if response.status != 200:
        raise RuntimeError(f"{path} answered {response.status}.")


@contextmanager
def _server(site: Site) -> Iterator[HTTPConnection]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    options = ["--interface", "wsgi", "--blocking-threads", "4", "--no-log", "--port", str(port)]
    command = [sys.executable, "-m", "granian", *options, "benchmarks.floor:application"]
    with (
        subprocess.Popen(command, env=site.environment) as server,
        closing(HTTPConnection("127.0.0.1", port)) as connection,
    ):
        try:
            _wait_for(connection)
            yield connection
        finally:
            connection.close()
            server.terminate()


def _wait_for(connection: HTTPConnection) -> None:
    for _ in range(300):
        try:
            return _get(connection, "/healthz", {})
        except OSError:
            connection.close()
            time.sleep(0.1)
    raise RuntimeError("The server did not start.")
