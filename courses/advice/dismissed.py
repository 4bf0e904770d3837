from django.db.models import QuerySet

from courses.catalogue.models import Course
from courses.domain import DOMAIN
from recommender.serving.taste import dismissals


def dismissed_by(person_id: int) -> QuerySet[Course]:
    """The courses that the student has marked “Not interested”."""
    marked = dismissals(DOMAIN, person_id).values("item")
    return Course.objects.filter(pk__in=marked).only("key", "title", "slug").order_by("key")
