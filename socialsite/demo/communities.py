"""The demo's communities, and the people in them."""

from collections.abc import Iterator
from datetime import timedelta

import numpy as np
from django.utils import timezone
from numpy.typing import NDArray

from communities.models import CATALOGUE
from recommender.models import SITE_REALM, Person
from socialsite.demo.files import import_rows
from socialsite.demo.record import Record
from socialsite.demo.tastes import choose_memberships
from socialsite.demo.topics import Listing, read_data, read_topics

PEOPLE = 6000
SITE_AGE_DAYS = 3 * 365
TINY_AGE_DAYS = 20


def add_communities(record: Record, random: np.random.Generator) -> None:
    topics, listings = read_topics()
    joined = choose_memberships(topics, listings, PEOPLE, random)
    owners = [int(random.choice(np.flatnonzero(members))) for members in joined.T]
    import_rows(
        CATALOGUE,
        "communities",
        ["item", "title", "description", "category", "language", "owner"],
        (
            [each.key, each.title, each.description, category, each.language, _key(owner)]
            for each, owner in zip(listings, owners, strict=True)
            for category in each.categories
        ),
    )
    memberships = _memberships(listings, joined, owners, random)
    import_rows(CATALOGUE, "memberships", ["user", "item", "time", "activity"], memberships)
    _name_people(random)


def _key(person: int) -> str:
    return f"person-{person + 1:04}"


def _memberships(
    listings: list[Listing],
    joined: NDArray[np.bool_],
    owners: list[int],
    random: np.random.Generator,
) -> Iterator[tuple[str, str, str, int]]:
    """The owner joins first. Joins grow more frequent, and a few keen people do most."""
    now = timezone.now().replace(microsecond=0)
    keenness = random.gamma(0.6, 8, len(joined))
    for listing, members, owner in zip(listings, joined.T, owners, strict=True):
        age = TINY_AGE_DAYS if listing.tiny else SITE_AGE_DAYS * random.uniform(0.3, 1)
        for person in np.flatnonzero(members).tolist():
            days = age if person == owner else random.triangular(0, 0, age)
            time = now - timedelta(minutes=round(days * 24 * 60))
            activity = int(random.poisson(keenness[person] * days / 365))
            yield _key(person), listing.key, time.isoformat(), activity


def _name_people(random: np.random.Generator) -> None:
    names = {part: text.split() for part, text in read_data("names.toml").items()}
    every = [f"{given} {family}" for given in names["given"] for family in names["family"]]
    people = [
        Person(realm=SITE_REALM, key=_key(person), name=every[pick])
        for person, pick in enumerate(random.choice(len(every), PEOPLE, replace=False))
    ]
    Person.objects.bulk_create(
        people, update_conflicts=True, unique_fields=["key", "realm"], update_fields=["name"]
    )
