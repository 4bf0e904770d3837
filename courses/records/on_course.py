"""What a course's page says about the viewer's record."""

from typing import Any

from courses.catalogue.models import Course
from courses.records.models import Taken
from recommender.models import Viewer


def context(viewer: Viewer, course: Course) -> dict[str, Any]:
    """For records/on_course.html. It holds no grade, since a course's page is shown to others."""
    if viewer.person_id is None:
        return {"attempts": []}
    attempts = Taken.objects.current().filter(person=viewer.person_id, course=course)
    return {"attempts": list(attempts.order_by("term__rank").values_list("term__name", flat=True))}
