"""“Try this next”: a student's link from a course that they took. Others only ever see counts."""

from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext as _

from courses.catalogue.models import Course
from courses.domain import DOMAIN
from courses.records.models import Taken
from courses.reviews.models import FEW
from recommender.errors import Forbidden, Refused
from recommender.links.actions import add_link, remove_link
from recommender.models import Link, Viewer
from recommender.sql import compiled

MOST_SHOWN = 8


class Next(NamedTuple):
    code: str
    title: str
    slug: str
    # None while they are so few that the count could point at one of them.
    students: int | None
    own: bool


@transaction.atomic
def suggest(actor: Viewer, course: Course, following: Course) -> None:
    if not Taken.objects.current().filter(person=actor.person_id or 0, course=course).exists():
        raise Forbidden(
            _("Add %s to your record before you say what to take after it.") % course.key
        )
    if following == course or not Course.objects.listed().filter(pk=following.pk).exists():
        raise Refused(_("Choose another course, which is still offered."))
    add_link(actor, DOMAIN, course, following)


def withdraw(actor: Viewer, course: Course, following: Course) -> None:
    remove_link(actor, DOMAIN, course, following)


def after(viewer: Viewer, course: Course) -> list[Next]:
    """What enough students suggest, the most often suggested first, and the viewer's own."""
    found = [
        Next(code, title, slug, count if count >= FEW else None, bool(own))
        for code, title, slug, count, own in _counts(course=course.pk, person=viewer.person_id)
    ]
    # Sorted only now, so that the order gives no hidden count away.
    found.sort(key=lambda each: (-(each.students or 0), each.code))
    return [each for n, each in enumerate(found) if each.own or (each.students and n < MOST_SHOWN)]


@compiled
def _counts(*, course: int, person: int | None) -> QuerySet[Any, Any]:
    links = Link.objects.filter(source=course, person__isnull=False)
    counted = Q(pk__in=links.counted().values("pk"), target__in=Course.objects.listed())
    return links.values_list("target__key", "target__title", "target__course__slug").annotate(
        students=Count("pk", filter=counted), own=Count("pk", filter=Q(person=person))
    )
