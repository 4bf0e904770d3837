"""Ratings of topics by people of two tastes: some come for know-how, and some for company."""

from datetime import timedelta

import numpy as np
from django.db import transaction
from django.utils import timezone

from commons.accounts.models import User
from communities.models import Community, Topic, Vote
from socialsite.demo.record import Record
from socialsite.demo.topics import read_data

VOTERS = 40
# How many topics of each kind, in each community, the accounts have rated.
RATED = 2
# The chance that a voter rates a topic, and then that they find it useful.
TURNOUT, OWN_KIND, OTHER_KIND = 0.8, 0.92, 0.15
TASTES = {"member": "know-how", "owner": "company", "staff": "company"}


@transaction.atomic
def add_votes(record: Record, random: np.random.Generator) -> None:
    if Vote.objects.exists():
        return
    scripts = read_data("votes.toml")
    accounts = dict(User.objects.filter(username__in=TASTES).values_list("person", "username"))
    votes = []
    for community in Community.objects.filter(topics__isnull=False).distinct().order_by("key"):
        members = community.memberships.counted().order_by("-activity", "person__key")
        people = list(members.values_list("person", flat=True))
        voters = [person for person in people if person not in accounts][:VOTERS]
        for topic in community.topics.filter(pinned=False).order_by("pk"):
            turnout, appeal = random.uniform(0, 0.4), random.uniform(0.4, 0.9)
            votes += _votes(topic, dict.fromkeys(voters, appeal), turnout, random)
        for kind, topics in scripts.get(community.key, {}).items():
            taste = kind == "know-how"
            chances = {each: OWN_KIND if each % 2 == taste else OTHER_KIND for each in voters}
            own = {each: TASTES[name] == kind for each, name in accounts.items() if each in people}
            for number, (title, text) in enumerate(topics):
                days = random.uniform(12, 28) if number < RATED else random.uniform(1, 6)
                topic = _topic(community, int(random.choice(voters)), title, text, days)
                votes += _votes(topic, chances, TURNOUT, random)
                if number < RATED:
                    votes += [Vote(topic=topic, person_id=p, useful=u) for p, u in own.items()]
    Vote.objects.bulk_create(votes)


def _topic(community: Community, author: int, title: str, text: str, days_old: float) -> Topic:
    then = timezone.now() - timedelta(days=days_old)
    topic = community.topics.create(
        author_id=author, title=title, created=then, last_posted=then, last_number=1
    )
    topic.posts.create(number=1, author_id=author, text=text, created=then)
    return topic


def _votes(
    topic: Topic, chances: dict[int, float], turnout: float, random: np.random.Generator
) -> list[Vote]:
    return [
        Vote(topic=topic, person_id=person, useful=random.random() < chance)
        for person, chance in chances.items()
        if person != topic.author_id and random.random() < turnout
    ]
