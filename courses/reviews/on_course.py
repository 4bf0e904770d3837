"""The context of reviews/on_course.html."""

from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.http import HttpRequest

from courses.catalogue.models import Course, Instructor
from courses.reviews import eligibility
from courses.reviews.models import MAX_TEXT, STARS
from courses.reviews.reading import Reader
from recommender.models import Viewer
from recommender.sql import compiled

BEST = 2


class Bar(NamedTuple):
    stars: int
    students: int
    # Of the longest bar.
    percent: int


def context(
    request: HttpRequest, course: Course, answers_as: Instructor | None = None
) -> dict[str, Any]:
    reader = Reader(course, Viewer.of(request.user).person_id)
    best = [review for review in reader[:BEST] if not review.mine]
    return {"reviews": overview(reader, answers_as) | {"listed": best, "more": len(reader) > BEST}}


def overview(reader: Reader, answers_as: Instructor | None) -> dict[str, Any]:
    """What goes above any list of a course's reviews."""
    course, person_id, own = reader.course, reader.person_id, reader.own()
    counts = dict(zip(STARS, reader.summary.histogram, strict=True))
    longest = max(counts.values()) or 1
    may_write = person_id and not (own or answers_as) and _took(person=person_id, course=course.pk)
    return {
        **controls(course, answers_as),
        "summary": reader.summary,
        "bars": [Bar(n, counts[n], round(100 * counts[n] / longest)) for n in reversed(STARS)],
        "own": own,
        "may_write": bool(may_write),
    }


def controls(course: Course, answers_as: Instructor | None) -> dict[str, Any]:
    """What reviews/review.html needs beside the review."""
    url = course.get_absolute_url()
    return {"course": course, "url": url, "answers_as": answers_as, "max_text": MAX_TEXT}


@compiled
def _took(*, person: int, course: int) -> QuerySet[Any, Any]:
    return eligibility.attempts(person).filter(course=course).order_by().values_list("pk")[:1]
