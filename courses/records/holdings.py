"""What a student has to their name."""

from typing import Any

from django.db.models import QuerySet

from courses.records.models import Taken
from recommender.sql import compiled


def earned_ids(person_id: int | None) -> set[int]:
    """The courses that count as passed or credited, and those still without a grade."""
    return {course for (course,) in _earned(person=person_id)}


@compiled
def _earned(*, person: int | None) -> QuerySet[Any, Any]:
    return Taken.objects.earned().filter(person=person, course__isnull=False).values_list("course")
