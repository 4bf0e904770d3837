import random

import pytest

from recommender.importing.actions import import_file


@pytest.fixture
def films(db):
    """A catalogue of dated ratings, never built. Even people like even films, and odd ones odd."""
    chance = random.Random(0)
    rows = [
        f"u{person},f{film},{chance.choice([4, 5] if (person + film) % 2 == 0 else [1, 2])},"
        f"2024-01-{chance.randint(1, 28):02}"
        for person in range(60)
        for film in chance.sample(range(20), 12)
    ]
    import_file("films", "ratings", "\n".join(["user,item,value,time", *rows]).encode())


@pytest.fixture
def clubs(load):
    """Undated memberships, never built. Each of 90 people is in 4 of the 6 clubs of one topic."""
    chance = random.Random(0)
    joins = [f"p{p},t{p % 5}-{club}" for p in range(90) for club in chance.sample(range(6), 4)]
    load("memberships", "user,item", *joins)
