"""A minute of reads and writes from several clients, while the worker rebuilds without a pause."""

import csv
import io
import json
import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection

import pytest

pytestmark = pytest.mark.system

SECONDS = 60
SHOP, SITE = "/api/v1/catalogues/shop/", "/api/v1/catalogues/communities/"
CLUBS = 300
MEMBERS = ("ada", "bob")


class Client:
    def __init__(self, server, key):
        self.port, self.key = server.port, key
        self.statuses, self.acknowledged = Counter(), set()

    def send(self, method, path, body=None, writes=()):
        headers = {"Authorization": f"Api-Key {self.key}", "Content-Type": "application/json"}
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            connection.request(method, path, body and json.dumps(body), headers)
            status = connection.getresponse().status
        self.statuses[status] += 1
        if status < 300:
            self.acknowledged.update(writes)

    def keep(self, step):
        chance, end = random.Random(self.key), time.monotonic() + SECONDS
        while time.monotonic() < end:
            step(self, chance)
        return self


def shopping(client, chance):
    user = f"u{chance.randrange(10**6)}"
    pairs = {(user, f"i{chance.randrange(500)}") for _ in range(10)}
    batch = [{"user": user, "item": item} for user, item in pairs]
    client.send("POST", f"{SHOP}feedback/", batch, pairs)
    client.send("GET", f"{SHOP}recommendations/?user={user}")
    client.send("GET", f"{SHOP}related/?item={batch[0]['item']}")
    if chance.random() < 0.05:
        client.send("POST", f"{SHOP}builds/")


def joining(client, chance):
    club = f"c{chance.randrange(CLUBS)}"
    client.send("PUT", f"/api/v1/communities/{club}/membership/", writes=[club])
    for path in (f"{SITE}recommendations/", f"/c/{club}/", f"/search/?q={club}"):
        client.send("GET", path)


def exported(site, *arguments):
    rows = csv.DictReader(io.StringIO(site.run("export", *arguments)))
    return {(row["user"], row["item"]) for row in rows}


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_no_request_fails_and_every_acknowledged_write_is_there(new_site, database):
    site, chance = new_site(database), random.Random(0)
    site.run("migrate")
    site.import_memberships(
        (f"p{person}", f"c{club}")
        for person in range(10_000)
        for club in chance.sample(range(CLUBS), 6)
    )
    for name in MEMBERS:
        site.run(
            "createsuperuser", "--noinput", "--username", name, "--email", f"{name}@example.org"
        )
    shop_keys = [site.run("api_key", name, "--catalogue", "shop").strip() for name in "abc"]
    own_keys = [site.run("api_key", "Load", "--user", name).strip() for name in MEMBERS]
    server = site.start(SOCIALSITE_REBUILD_SECONDS="0")

    with ThreadPoolExecutor(5) as pool:
        shoppers = [pool.submit(Client(server, key).keep, shopping) for key in shop_keys]
        members = [pool.submit(Client(server, key).keep, joining) for key in own_keys]
        time.sleep(SECONDS / 2)
        site.run("backup", site.folder / "during.zip")
    shoppers, members = ([each.result() for each in group] for group in (shoppers, members))
    # Killed, so that only what was stored before its answer can count.
    server.end()

    statuses = sum((client.statuses for client in shoppers + members), Counter())
    assert max(statuses) < 300, (statuses, server.errors)
    assert statuses.total() > 200
    assert site.rows("SELECT count(*) FROM recommender_part WHERE finished IS NOT NULL")[0][0] > 2
    assert site.rows("SELECT error FROM recommender_part WHERE state = 'failed'") == []
    bought = set().union(*(client.acknowledged for client in shoppers))
    assert exported(site, "interactions", "--catalogue", "shop") == bought
    joined = exported(site, "memberships")
    keys = dict(
        site.rows(
            "SELECT username, key FROM accounts_user JOIN recommender_person p ON person_id = p.id"
        )
    )
    for name, client in zip(MEMBERS, members, strict=True):
        assert {club for user, club in joined if user == keys[name]} == client.acknowledged

    copy = new_site("sqlite")
    copy.run("restore", site.folder / "during.zip")
    assert set() < exported(copy, "interactions", "--catalogue", "shop") <= bought
