"""What speaks against a course, as a cost. An ordinary course that is surely needed costs 10."""

import re
from collections import Counter
from collections.abc import Collection
from math import log10
from typing import NamedTuple

from django.db.models import Count, Q, Sum
from django.db.models.functions import Coalesce

from courses.catalogue.models import Course, GradeRow, Section, Term
from recommender.sql import Among

GRADUATE = 5
_RECENT_TERMS = 4
# A section of unknown size stands for this many students.
_SECTION = 15
_ARRANGED = re.compile(
    r"\b(independent|individual|directed|thesis|dissertation|topics|internship|practicum|abroad"
    r"|honou?rs|seminar|orientation|readings|research)\b",
    re.IGNORECASE,
)
_WAIVER = re.compile(r"consent|permi(ssion|t)|approv|equivalent|comparable|similar", re.IGNORECASE)
_CLOSED = re.compile(
    r"\bgraduate|\bmajors?\b|\bonly\b|restrict|limited|audition|admi(ssion|tted)|honou?rs",
    re.IGNORECASE,
)
_STANDINGS = {"sophomore": 2, "junior": 3, "senior": 4, "capstone": 4}


class Merit(NamedTuple):
    subject: str
    # The first digit of its level, or None for an opaque code.
    year: int | None
    has_rule: bool
    cost: float


def usual_credits() -> float:
    """The size of an ordinary course on this campus."""
    sizes = Course.objects.filter(least_credits__gt=0).values_list("least_credits")
    commonest = sizes.annotate(courses=Count("*")).order_by("-courses", "least_credits").first()
    return commonest[0] if commonest else 3


def load(usual: float, ids: Collection[int] | None = None) -> dict[int, Merit]:
    """Of these courses, or of all, in the order of their codes."""
    courses = Course.objects.all() if ids is None else Course.objects.filter(pk__in=Among([*ids]))
    rows = courses.annotate(has_rule=Q(prerequisites__isnull=False)).values_list(
        "key", "pk", "subject", "level", "has_rule",
        "title", "least_credits", "most_credits", "repeatable",
    )  # fmt: skip
    students = _students(Q() if ids is None else Q(listing__course__in=Among([*ids])))
    found = {}
    for _key, pk, subject, level, has_rule, title, least, most, repeatable in sorted(rows):
        year = None if level is None else int(str(level)[0])
        size = (least or 0) / usual
        faults = (
            (60, year is not None and year >= GRADUATE),
            (15, year == 0),
            (1.5, min(year or 0, GRADUATE)),
            # Projects, topics and ensembles can be repeated, for credits that are agreed on.
            (10, repeatable),
            (8, (most or 0) - (least or 0) > usual / 2),
            (8, _ARRANGED.search(title) is not None),
            (15, not size),
            (4, not 0.7 <= size <= 1.4),
            (8, not students[pk]),
            (2, max(3 - log10(1 + students[pk]), 0)),
        )
        found[pk] = Merit(subject, year, has_rule, sum(cost * fault for cost, fault in faults))
    return found


def _students(among: Q) -> Counter[int]:
    """Roughly how many have taken each course lately."""
    students: Counter[int] = Counter()
    graded = Term.objects.filter(pk__in=GradeRow.objects.values("term")).order_by("-rank", "name")
    rows = GradeRow.objects.filter(among, term__in=[*graded[:_RECENT_TERMS]])
    for pk, counts in rows.values_list("listing__course", "counts"):
        students[pk] += sum(counts.values()) if counts else _SECTION
    sections = Section.objects.filter(among).exclude(status=Section.Status.CANCELLED)
    seats = Sum(Coalesce("enrolled", "seats", _SECTION))
    for pk, enrolled in sections.values_list("listing__course").annotate(size=seats):
        students[pk] = max(students[pk], enrolled)
    return students


def is_waiver(condition: str) -> bool:
    """Whether it asks someone to make an exception."""
    return _WAIVER.search(condition) is not None


def cost_of(condition: str) -> float:
    if is_waiver(condition) or _CLOSED.search(condition):
        return 40
    # Standing comes by itself, with time.
    return 6 if year_named(condition) else 20


def year_named(words: str) -> int:
    """The earliest year of study that a condition or a title names, or 0."""
    lowered = words.lower()
    return min((year for word, year in _STANDINGS.items() if word in lowered), default=0)
