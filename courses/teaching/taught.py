"""Who taught what and when, as sections, grade rows and evaluations tell it together."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db.models import QuerySet

from courses.catalogue.models import Evaluation, GradeRow, Section
from recommender.sql import Among, compiled


class Stint(NamedTuple):
    instructor_id: int
    course_id: int
    rank: int
    term: str


def by_instructors(ids: Sequence[int]) -> list[Stint]:
    return [Stint(*row) for row in _stints("instructor", ids=list(ids))]


def of_courses(ids: Sequence[int]) -> list[Stint]:
    return [Stint(*row) for row in _stints("course", ids=list(ids))]


@compiled
def _stints(by: str, *, ids: list[int]) -> QuerySet[Any, Any]:
    def told_by(rows: QuerySet[Any], via: str = "") -> QuerySet[Any, Any]:
        course = f"{via}listing__course"
        wanted = {f"{course if by == 'course' else by}__in": Among(ids)}
        named = rows.filter(instructor__isnull=False, **wanted)
        return named.values_list("instructor", course, f"{via}term__rank", f"{via}term__name")

    sections = told_by(Section.instructors.through.objects.all(), "section__")
    return sections.union(told_by(GradeRow.objects.all()), told_by(Evaluation.objects.all()))
