from dataclasses import replace

import pytest
import yaml

from recommender.flexrecs import running
from recommender.flexrecs.parsing import parse
from recommender.flexrecs.relations import RELATIONS, Ask
from recommender.importing.actions import import_file
from recommender.models import DOMAINS, Item, Person, domain_of


class Shop:
    """A catalogue of one's own, to run drafts on."""

    def __init__(self, monkeypatch):
        self.monkeypatch = monkeypatch

    @property
    def domain(self):
        return domain_of("shop")

    def load(self, kind, *lines):
        import_file("shop", kind, "\n".join(lines).encode())

    def rate(self, **people):
        """`ann={"i1": 5}`, or `ann=[5, None, 3]` for i1, i2 and i3."""
        lines = ["user,item,value"]
        for person, given in people.items():
            if isinstance(given, list):
                given = {f"i{n}": value for n, value in enumerate(given, 1)}
            lines += [f"{person},{item},{v}" for item, v in given.items() if v is not None]
        self.load("ratings", *lines)

    def guard(self):
        self.monkeypatch.setitem(DOMAINS, "shop", replace(self.domain, min_raters=5, scale=(1, 5)))

    def expose(self, **relations):
        self.monkeypatch.setitem(RELATIONS, "shop", relations)
        self.monkeypatch.setitem(DOMAINS, "shop", replace(self.domain))

    def person(self, key):
        return Person.objects.get(key=key).pk

    def item(self, key):
        return Item.objects.get(key=key).pk

    def draft(self, steps, **more):
        text = {"name": "draft", "title": "Draft", "steps": yaml.safe_load(steps), **more}
        return parse(yaml.safe_dump(text, sort_keys=False))

    def run(self, steps, person=None, given=None, ask=None, **more):
        ask = ask or Ask(self.person(person) if person else 0)
        return running.run(self.domain, self.draft(steps, **more), ask, given)

    def scores(self, *arguments, **more):
        keys = dict(Item.objects.values_list("pk", "key"))
        return {keys[row.item]: row.score for row in self.run(*arguments, **more).rows}


@pytest.fixture
def shop(db, monkeypatch):
    return Shop(monkeypatch)


@pytest.fixture
def alice(shop):
    """The textbook table of Jannach and others, Recommender Systems: An Introduction."""
    shop.rate(
        alice=[5, 3, 4, 4],
        u1=[3, 1, 2, 3, 3],
        u2=[4, 3, 4, 3, 5],
        u3=[3, 3, 1, 5, 4],
        u4=[1, 5, 5, 2, 1],
    )
    return shop
