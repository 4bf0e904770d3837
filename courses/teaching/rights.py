"""Who looks after a course.

Many have once taught a course. Its teachers are those who did within a year of the newest term
that names anyone, so the right passes on by itself as new files are imported.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from courses.catalogue.models import Course, Instructor
from courses.teaching import taught
from courses.teaching.models import Claim
from recommender.errors import Forbidden
from recommender.models import Viewer
from recommender.sql import compiled

# In ranks of terms.
A_YEAR = 100


def current_instructors(course_ids: Sequence[int]) -> dict[int, set[int]]:
    """For each course, the ids of the instructors who count as teaching it."""
    stints = taught.of_courses(course_ids)
    newest = {stint.course_id: stint.rank for stint in sorted(stints, key=lambda s: s.rank)}
    current: dict[int, set[int]] = defaultdict(set)
    for stint in stints:
        if stint.rank >= newest[stint.course_id] - A_YEAR:
            current[stint.course_id].add(stint.instructor_id)
    return current


def instructor_of(viewer: Viewer, course: Course) -> Instructor | None:
    """The record under which the viewer teaches the course, if staff have approved one."""
    if viewer.person_id is None or not (own := _own_records(person=viewer.person_id)):
        return None
    current = current_instructors([course.pk])[course.pk]
    return next(
        (Instructor(pk=pk, name=name, key=key) for pk, name, key in own if pk in current), None
    )


def courses_of(person_id: int) -> list[int]:
    """The ids of the courses that the person teaches."""
    if not (own := {record[0] for record in _own_records(person=person_id)}):
        return []
    ever = {stint.course_id for stint in taught.by_instructors(list(own))}
    return [course for course, ids in current_instructors(list(ever)).items() if ids & own]


def teachers_of(course_ids: Sequence[int]) -> dict[int, set[int]]:
    """For each course, the ids of the people who teach it and can sign in."""
    current = current_instructors(course_ids)
    holder = dict(Claim.objects.in_force().values_list("instructor", "person"))
    return {pk: {holder[each] for each in current[pk] if each in holder} for pk in course_ids}


def is_teacher(viewer: Viewer) -> bool:
    return viewer.person_id is not None and bool(_own_records(person=viewer.person_id))


def may_edit(viewer: Viewer, course: Course) -> bool:
    return viewer.is_staff or instructor_of(viewer, course) is not None


def require_teacher(viewer: Viewer, course: Course) -> None:
    if not may_edit(viewer, course):
        raise Forbidden(_("Only this course’s current teachers, and staff, may do this."))


@compiled
def _own_records(*, person: int) -> QuerySet[Any, Any]:
    own = Claim.objects.in_force().filter(person=person).order_by("pk")
    return own.values_list("instructor", "instructor__name", "instructor__key")
