from urllib.parse import urlencode

import pytest
from django.core.cache import caches
from django.test import Client


class Api:
    """A catalogue, through one of its keys."""

    def __init__(self, key, catalogue):
        self.client = Client(headers={"Authorization": f"Api-Key {key}"})
        self.root = f"/api/v1/catalogues/{catalogue}/"

    def post(self, path, body=""):
        return self.client.post(f"{self.root}{path}/", body, "application/json")

    def send(self, path, *rows):
        answer = self.post(path, list(rows))
        assert answer.status_code == 200, answer.json()
        return {name: count for name, count in answer.json().items() if count}

    def get(self, path, headers=None, **query):
        return self.client.get(f"{self.root}{path}/", query, headers=headers)

    def delete(self, path, **query):
        return self.client.delete(f"{self.root}{path}/?{urlencode(query, doseq=True)}")

    def results(self, path, field=None, **query):
        rows = self.get(path, **query).json()["results"]
        return [row[field] for row in rows] if field else rows

    def chose(self, **baskets):
        rows = [{"user": u, "item": i} for u, items in baskets.items() for i in items.split()]
        return self.send("feedback", *rows)


@pytest.fixture
def open_api(command):
    caches["counters"].clear()
    return lambda catalogue, *options: Api(
        command("api_key", "test", "--catalogue", catalogue, *options)[0][0], catalogue
    )


@pytest.fixture
def shop(open_api):
    return open_api("shop")
