"""Generated spammers: some that imported labels mark, and some that wait in the queue."""

from datetime import UTC, datetime, timedelta

import numpy as np

from communities.models import CATALOGUE, Community, Post
from recommender.models import Viewer, domain_of
from recommender.spam import verdicts
from socialsite.demo.accounts import SHOWCASE
from socialsite.demo.files import import_rows
from socialsite.demo.record import Record

MARKED, WAITING, CLEARED = 24, 5, 40
PITCHES = (
    "Earn 500 a day from home, no experience needed!",
    "Cheap followers and likes, delivered in minutes.",
    "Best prices on watches, today only, free shipping!",
    "I doubled my money in one week with this trading bot.",
    "Win a free phone, only a few left!",
)
CALLS = ("Click here:", "Visit my site", "Order now at", "Sign up today:")
SITES = ("deals", "easy-cash", "prizes")


def add_spam(record: Record, random: np.random.Generator) -> None:
    """They post in small communities, which keeps the showcase pleasant to read."""
    keys = [f"generated-spammer-{number}" for number in range(1, MARKED + WAITING + 1)]
    if Post.objects.filter(author__key=keys[0]).exists():
        return
    authors = Post.objects.shown().filter(author__account=None).exclude(text__contains="://")
    honest = authors.order_by("author").values_list("author", flat=True).distinct()[:CLEARED]
    verdicts.decide(Viewer(None, is_staff=True), domain_of(CATALOGUE), list(honest), spam=False)

    listed = Community.objects.listed().exclude(key=SHOWCASE).order_by("size", "key")
    places, now = list(listed.values_list("key", flat=True)[:8]), datetime.now(UTC)
    posts = []
    for number, key in enumerate(keys):
        start = now - timedelta(hours=random.uniform(1, 200))
        text = f"{random.choice(PITCHES)} {random.choice(CALLS)} https://{random.choice(SITES)}.example"
        for minute, place in enumerate(random.choice(places, random.integers(1, 4), replace=False)):
            time = start + timedelta(minutes=minute)
            posts.append((key, str(place), text, time, 1 if number < MARKED else None))
    names = ((key, key.replace("-", " ").capitalize()) for key in keys)
    import_rows(CATALOGUE, "people", ("user", "name"), names)
    import_rows(CATALOGUE, "posts", ("user", "item", "text", "time", "spam"), posts)
