"""What waits for teachers and for staff."""

from collections import Counter
from typing import NamedTuple

from allauth.account.models import EmailAddress
from django.db.models import Exists, F, OuterRef, QuerySet

from courses.catalogue.models import Course
from courses.reviews.models import Review
from courses.reviews.reading import visible_answers
from courses.teaching import rights
from courses.teaching.models import Claim, ErrorReport
from recommender.models import Viewer
from recommender.sql import Among


class OwnCourse(NamedTuple):
    course: Course
    unanswered: int
    reports: int


def claims() -> QuerySet[Claim]:
    """The waiting ones first, each with what staff need to check it."""
    holders = Claim.objects.filter(instructor=OuterRef("instructor"), approved=True)
    proved = EmailAddress.objects.filter(
        user__person=OuterRef("person"), email__iexact=OuterRef("email"), verified=True
    )
    return (
        Claim.objects.select_related("instructor", "person")
        .annotate(held=Exists(holders), email=F("person__account__email"))
        .annotate(verified=Exists(proved))
        .order_by("approved", "pk")
    )


def reports(viewer: Viewer) -> QuerySet[ErrorReport]:
    """All for staff, and for a teacher those on their courses."""
    waiting = ErrorReport.objects.waiting()
    if viewer.is_staff:
        return waiting
    own = rights.courses_of(viewer.person_id) if viewer.person_id else []
    return waiting.filter(listing__course__in=Among(own))


def unanswered(course_ids: list[int]) -> QuerySet[Review]:
    """Comments that no teacher has answered. Their ids are random, so this order tells nothing."""
    commented = Review.objects.commented().filter(course__in=Among(course_ids))
    return commented.exclude(Exists(visible_answers().filter(review=OuterRef("pk")))).order_by("pk")


def own_courses(person_id: int) -> list[OwnCourse]:
    ids = rights.courses_of(person_id)
    reviews = Counter(unanswered(ids).values_list("course", flat=True))
    waiting = ErrorReport.objects.waiting().filter(listing__course__in=Among(ids))
    errors = Counter(waiting.values_list("listing__course", flat=True))
    courses = Course.objects.filter(pk__in=Among(ids)).order_by("key")
    return [OwnCourse(course, reviews[course.pk], errors[course.pk]) for course in courses]
