"""The step that fills the university, with people whom the demo already has."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from django.utils import timezone

from courses.advice.models import Sharing
from courses.catalogue.models import CATALOGUE
from courses.records.models import Taken
from courses.reviews.models import Review
from recommender.models import SITE_REALM, Person
from socialsite.demo.files import import_rows
from socialsite.demo.record import Record
from socialsite.demo.university import registrar, students
from socialsite.demo.university.calendar import semester_on
from socialsite.demo.university.campus import Campus
from socialsite.demo.university.catalogue import read_catalogue
from socialsite.demo.university.reviews import add_reviews

STUDENTS, SHARE_REVIEWED = 1000, 0.45
# Later years have had longer to find the site.
YEAR_SHARES = (0.15, 0.23, 0.3, 0.32)
FRIENDS_IN_MAJOR, FRIENDS_IN_YEAR = 2, 1
# The share of students who allow their friends each thing.
SHARING = {"courses": 0.85, "opinions": 0.8, "view": 0.3}


def add_university(record: Record, random: np.random.Generator) -> None:
    people = Person.objects.filter(realm=SITE_REALM, key__startswith="person-").order_by("key")
    names = list(people.filter(account=None).values_list("name", flat=True))
    keys = list(people.filter(account__email="").values_list("key", flat=True)[:STUDENTS])
    campus = Campus(read_catalogue(), names, semester_on(timezone.localdate()), random)
    histories = students.study(campus, random.choice(4, len(keys), p=YEAR_SHARES), random)
    populate(campus, histories, keys, SHARE_REVIEWED, random)


def populate(
    campus: Campus,
    histories: students.Histories,
    keys: Sequence[str],
    share_reviewed: float,
    random: np.random.Generator,
) -> None:
    registrar.import_files(campus, random)
    students.import_files(campus, histories, keys, random)
    import_rows(CATALOGUE, "friends", ("user", "friend"), _friendships(histories, keys, random))
    _share(random)
    if not Review.objects.exists():
        add_reviews(campus, histories, keys, share_reviewed, random)


def _share(random: np.random.Generator) -> None:
    ids = Taken.objects.order_by("person").values_list("person", flat=True).distinct()
    openness = zip(ids, random.random(len(ids)).tolist(), strict=True)
    Sharing.objects.bulk_create(
        (
            Sharing(person_id=pk, **{choice: draw < share for choice, share in SHARING.items()})
            for pk, draw in openness
        ),
        ignore_conflicts=True,
    )


def _friendships(
    histories: students.Histories, keys: Sequence[str], random: np.random.Generator
) -> Iterator[tuple[str, str]]:
    for groups, each in ((histories.majors, FRIENDS_IN_MAJOR), (histories.years, FRIENDS_IN_YEAR)):
        members = defaultdict(list)
        for key, group in zip(keys, groups, strict=True):
            members[group].append(key)
        for peers in members.values():
            pairs = random.integers(len(peers), size=(each * len(peers), 2)).tolist()
            yield from ((peers[one], peers[other]) for one, other in pairs if one != other)
