"""Tags on communities and courses, in each person's own spelling. Staff have merged a few."""

import re
from collections.abc import Iterator

import numpy as np

from commons.accounts.models import User
from communities.domain import DOMAIN as COMMUNITIES
from communities.models import Membership
from courses.domain import DOMAIN as COURSES
from recommender.models import Domain, Person, Viewer
from recommender.tags import actions, synonyms
from socialsite.demo.files import import_rows
from socialsite.demo.record import Record
from socialsite.demo.topics import read_data

TAGGERS = 60
# The share of items that nobody has tagged yet, and whose tags can only be predicted.
UNTAGGED = 0.2


def add_tags(record: Record, random: np.random.Generator) -> None:
    data = read_data("tags.toml")
    tags = [(names.split(" | "), set(words.split())) for names, words in data["tags"].items()]
    imported = Membership.objects.filter(person__key__startswith="person-").values("person")
    people = Person.objects.filter(pk__in=imported).order_by("key")[:TAGGERS]
    keys = list(people.values_list("key", flat=True))
    header = ["item", "title", "description", "category", "language", "owner"]
    rows = ([key, *facts, "Technology", "en", keys[0]] for key, facts in data["rails"].items())
    import_rows(COMMUNITIES.key, "communities", header, rows)
    joins = ([person, key] for key in data["rails"] for person in keys if random.random() < 0.5)
    import_rows(COMMUNITIES.key, "memberships", ["user", "item"], joins)
    for domain in (COMMUNITIES, COURSES):
        import_rows(domain.key, "tags", ["user", "item", "tag"], _rows(domain, tags, keys, random))
    staff = Viewer(None, is_staff=True)
    for name, main in data["merged"].items():
        synonyms.merge(staff, COMMUNITIES, name, main)
    member = Viewer.of(User.objects.get(username="member"))
    rails = COMMUNITIES.listed().get(key="rails-builders")
    actions.tag(member, COMMUNITIES, rails, ["RoR", "coding"])


def _rows(
    domain: Domain,
    tags: list[tuple[list[str], set[str]]],
    people: list[str],
    random: np.random.Generator,
) -> Iterator[list[str]]:
    for key, title, text in domain.listed().order_by("key").values_list("key", "title", "text"):
        words = set(re.findall(r"\w+", f"{title} {text}".lower()))
        if random.random() < UNTAGGED and "rails" not in words:
            continue
        for person in random.choice(len(people), random.integers(3, 12), replace=False).tolist():
            for spellings, signs in tags:
                if signs & words and random.random() < 0.7:
                    yield [people[person], key, spellings[person % len(spellings)]]
