"""A third party's writes and reads against the floor, on a catalogue that has quotas."""

import json
import random
import shutil
import statistics
from http.client import HTTPConnection
from itertools import count
from pathlib import Path

from .generate import SIZES, Size, memberships
from .related_items import in_new_process
from .serving import Case, Visit, Visitor, against_floor, server
from .sites import Site, write_rows
from .timing import Figure, seconds

API = "/api/v1/catalogues/shop"
SIZE = Size(*(amount // 10 for amount in SIZES["medium"]))
CASES = [
    Case("Related items, with a key", API + "/related/?item={item}", True, must=4, aim=2),
    Case("Recommendations, with a key", API + "/recommendations/?user={user}", True, 8, 4),
    Case("A page of 100 items", API + "/items/", True),
    Case("A page of 100 interactions", API + "/feedback/", True),
]


def run(folder: Path) -> list[Figure]:
    site = Site(folder) if folder.exists() else _generated(folder)
    # The writes go to a copy, so that every run starts from the same data.
    copy = Site(shutil.copytree(folder, folder.with_name(f"{folder.name}-written")))
    try:
        return [*against_floor(CASES, with_a_key, site), *_writes(copy)]
    finally:
        shutil.rmtree(copy.folder)


def with_a_key(site: Site) -> Visit:
    key = site.command("api_key", "benchmark", "--catalogue", "shop").strip()
    site.set_up_here()
    from recommender.models import Catalogue, Item, Person

    quotas = dict.fromkeys(["max_items", "max_signals", "requests_per_minute"], 10**7)
    Catalogue.objects.filter(key="shop").update(**quotas)
    keys = {"item": Item.objects, "user": Person.objects}
    values = {name: list(rows.values_list("key", flat=True)) for name, rows in keys.items()}
    return Visit({"Authorization": f"Api-Key {key}"}, values)


def _generated(folder: Path) -> Site:
    site, file = Site(folder), folder / "interactions.csv"
    site.command("migrate")
    people, items = memberships(SIZE).nonzero()
    rows = zip(map("u{}".format, people.tolist()), map("i{}".format, items.tolist()), strict=True)
    write_rows(file, [("user", "item")], rows)
    site.command("import_file", "interactions", file, "--catalogue", "shop")
    site.command("rebuild", "--catalogue", "shop")
    return site


def _writes(site: Site) -> list[Figure]:
    visit, chance, serial = in_new_process(with_a_key, site), random.Random(0), count(1_700_000_000)

    def event() -> dict[str, object]:
        pair = {name: chance.choice(keys) for name, keys in visit.values.items()}
        return pair | {"kind": "buy", "time": next(serial)}

    def item() -> dict[str, object]:
        number = next(serial)
        facts = {"category": f"Topic {number % 30}", "attributes": {"price": number % 100}}
        return {"item": number, "title": f"Item {number}", "description": "A thing"} | facts

    figures = []
    with server(site) as connection:
        for job, path, row, size in (
            ("One new interaction", "feedback", event, 1),
            ("A batch of 1,000 new interactions", "feedback", event, 1000),
            ("A batch of 1,000 new items", "items", item, 1000),
        ):
            bodies = [json.dumps([row() for _ in range(size)]) for _ in range(21)]
            ours = statistics.median(_post(connection, path, body, visit) for body in bodies)
            visitor = Visitor(visit, connection)
            floor = statistics.median(visitor.floor(CASES[0]) for _ in range(100))
            figures.append(Figure(job, ours, floor, ours / floor, unit="ms", at_most=True))
    return figures


def _post(connection: HTTPConnection, path: str, body: str, visit: Visit) -> float:
    def send() -> None:
        headers = visit.headers | {"Content-Type": "application/json"}
        connection.request("POST", f"{API}/{path}/", body, headers)
        response = connection.getresponse()
        if b"created" not in (answer := response.read()):
            raise RuntimeError(f"{path} answered {response.status}: {answer!r}")

    return 1000 * seconds(send)
