"""Who may review what."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from django.db.models import F, Q, QuerySet

from courses.catalogue.models import Course, Evaluation, GradeRow, Instructor, Section
from courses.records.models import Taken
from courses.reviews.models import Removal
from recommender.models import Viewer


class Faculty(NamedTuple):
    """Who teaches what, which a higher app knows."""

    # The ids of the courses that a person teaches.
    courses_of: Callable[[int], Iterable[int]]
    instructor_of: Callable[[Viewer, Course], Instructor | None]


# Filled in `ready()`.
FACULTIES: list[Faculty] = []


def attempts(person_id: int) -> QuerySet[Taken]:
    """What the person took here, latest first. Credit from elsewhere says nothing of a course."""
    here = (Taken.Source.TYPED, Taken.Source.IMPORTED)
    taken = Taken.objects.current().filter(person=person_id, source__in=here).exclude(course=None)
    return taken.order_by(F("term__rank").desc(nulls_last=True), "listing__code")


def taught_by(person_id: int) -> set[int]:
    return {course_id for faculty in FACULTIES for course_id in faculty.courses_of(person_id)}


def teaches_as(viewer: Viewer, course: Course) -> Instructor | None:
    return next(filter(None, (each.instructor_of(viewer, course) for each in FACULTIES)), None)


def is_barred(person_id: int) -> bool:
    return Removal.objects.filter(person=person_id, bars=True).exists()


def instructors_of(course: Course) -> QuerySet[Instructor]:
    """Everyone whom the registrar's files name for it."""
    named = Q(pk__in=Section.objects.filter(listing__course=course).values("instructors"))
    for model in (GradeRow, Evaluation):
        named |= Q(pk__in=model.objects.filter(listing__course=course).values("instructor"))
    return Instructor.objects.filter(named).order_by("name", "pk")
