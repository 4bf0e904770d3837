"""What a course's page says about the viewer's record."""

from typing import Any

from django.db.models import QuerySet

from courses.catalogue.models import Course
from courses.records.models import Taken
from recommender.models import Viewer
from recommender.sql import compiled


def context(viewer: Viewer, course: Course) -> dict[str, Any]:
    """For records/on_course.html. It holds no grade, since a course's page is shown to others."""
    if viewer.person_id is None:
        return {"attempts": []}
    return {"attempts": [term for (term,) in _terms(person=viewer.person_id, course=course.pk)]}


@compiled
def _terms(*, person: int, course: int) -> QuerySet[Any, Any]:
    attempts = Taken.objects.current().filter(person=person, course=course)
    return attempts.order_by("term__rank").values_list("term__name")
