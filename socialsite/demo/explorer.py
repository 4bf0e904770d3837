"""A community that means two things, a saved profile, and what students say to try next."""

from itertools import pairwise

import numpy as np
from django.db.models import Count

from commons.accounts.models import User
from communities.models import CATALOGUE, Community, Membership
from courses.records.models import Taken
from recommender.explorer import profiles
from recommender.explorer.state import State
from recommender.models import Link, Viewer
from socialsite.demo.files import import_rows
from socialsite.demo.record import Record

HARD = "rock-weekends"
MEANINGS = ("Rock Climbers", "Gig Buddies")


def add_explorer(record: Record, random: np.random.Generator) -> None:
    climbers, gigs = (Community.objects.get(title=title) for title in MEANINGS)
    people = [
        key
        for community in (climbers, gigs)
        for key in Membership.objects.counted()
        .filter(community=community, person__key__startswith="person-")
        .order_by("person__key")
        .values_list("person__key", flat=True)[:60]
    ]
    text = "Every weekend, something to do with rock. Half of us brought ropes, and half earplugs."
    header = ["item", "title", "description", "category", "language", "owner"]
    row = [HARD, "Rock Weekends", text, "Outdoors", "en", people[0]]
    import_rows(CATALOGUE, "communities", header, [row])
    import_rows(CATALOGUE, "memberships", ["user", "item"], ([key, HARD] for key in people))
    member = Viewer.of(User.objects.get(username="member"))
    profiles.save(
        member, CATALOGUE, "Rock, the climbing kind", State((HARD, climbers.key), (gigs.key,))
    )


def add_next_courses(record: Record, random: np.random.Generator) -> None:
    """In each much-taken course, some students suggest the next one they took in its subject."""
    taken = Taken.objects.counted().exclude(course=None)
    largest = taken.values("course").annotate(n=Count("pk")).order_by("-n", "course")[:40]
    popular = {row["course"] for row in largest}
    in_order = taken.order_by("person", "course__subject", "term__rank", "course__key")
    rows = list(in_order.values_list("person", "course__subject", "course", "term", "course__key"))
    Link.objects.bulk_create(
        (
            Link(person_id=first[0], source_id=first[2], target_id=then[2])
            for first, then in pairwise(rows)
            if first[:2] == then[:2] and first[3] != then[3] and first[2] in popular
            if first[4] < then[4] and random.random() < 0.3
        ),
        ignore_conflicts=True,
    )
