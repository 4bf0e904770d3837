"""A third party's shop, asked through its keys."""

import json
import random

import pytest
from django.test import Client

from recommender.builds.actions import rebuild_and_wait
from recommender.importing.actions import import_file
from recommender.models import Item, Viewer
from recommender.tenants.keys import issue_key

AISLES = ("tea", "tent", "toy")


class Caller:
    """Calls the endpoints of one catalogue with one of its keys."""

    def __init__(self, catalogue, can_write):
        key = issue_key(Viewer(None, True), catalogue, "Tests", can_write=can_write)
        self.client = Client(headers={"Authorization": f"Api-Key {key}"})
        self.base = f"/api/v1/catalogues/{catalogue}/"

    def get(self, path, **query):
        query |= {name: json.dumps(query[name]) for name in ("filter", "boost") if name in query}
        return self.client.get(self.base + path, query)

    def send(self, method, path, body=None):
        return self.client.generic(method, self.base + path, json.dumps(body), "application/json")

    def keys(self, path, **query):
        answer = self.get(path, **query)
        assert answer.status_code == 200, answer.content
        return [result["item"] for result in answer.json()["results"]]


@pytest.fixture
def stock(db):
    """`stock(a={"price": 3})` gives the shop those items with those attributes."""

    def with_attributes(**facts):
        rows = [f"{key},Fine {key}" for key in facts]
        import_file("shop", "items", "\n".join(["item,title", *rows]).encode())
        for key, its in facts.items():
            Item.objects.filter(catalogue__key="shop", key=key).update(facts=its)
        return Caller("shop", can_write=True)

    return with_attributes


@pytest.fixture
def shop(stock, tuned_once):
    """Each of 120 people has bought 4 of the 8 things in one aisle. A thing costs its number."""
    caller = stock(**{f"{a}{n}": {"aisle": a, "price": n} for a in AISLES for n in range(8)})
    chance = random.Random(0)
    bought = [
        f"{aisle}-fan{person},{aisle}{thing},buy"
        for aisle in AISLES
        for person in range(40)
        for thing in chance.sample(range(8), 4)
    ]
    import_file("shop", "interactions", "\n".join(["user,item,kind", *bought]).encode())
    rebuild_and_wait("shop", ["related", "personal"])
    return caller


@pytest.fixture
def reader(shop):
    return Caller("shop", can_write=False)
