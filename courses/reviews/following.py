"""Reviews follow their listing when courses are merged or split."""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models import F, Q

from commons.moderation.actions import reports
from courses.reviews import summaries
from courses.reviews.models import ANSWER, REVIEW, Answer, Review
from recommender.sql import Among


def follow(listing_ids: Sequence[int], course_ids: Sequence[int]) -> None:
    """Of one person's reviews of a course the newest shows. The others wait for a split."""
    touched = Q(listing__in=Among(listing_ids)) | Q(course__in=Among(course_ids))
    pairs = Review.objects.filter(touched).values_list("course", "listing__course").distinct()
    if not (courses := {course_id for pair in pairs for course_id in pair}):
        return
    summaries.lock(*courses)
    reviews = Review.objects.filter(course__in=Among(list(courses)))
    newest_first = reviews.order_by("-written", F("term__rank").desc(nulls_last=True), "pk")
    shown: dict[tuple[int, int], int] = {}
    moving = defaultdict(list)
    rows = newest_first.values_list("pk", "person", "course", "listing__course")
    for pk, person_id, was_in, belongs_in in rows:
        shown.setdefault((person_id, belongs_in), pk)
        if was_in != belongs_in:
            moving[belongs_in].append(pk)
    # None shows while they move, so that two never meet under the constraint.
    reviews.update(state=Review.State.SUPERSEDED)
    for course_id, ids in moving.items():
        _move(ids, course_id)
    Review.objects.filter(pk__in=Among(list(shown.values()))).update(state=Review.State.SHOWN)
    hidden = reviews.filter(state=Review.State.SUPERSEDED)
    reports.close(REVIEW, list(hidden.values_list("pk", flat=True)))
    summaries.refresh(courses)


def _move(review_ids: list[int], course_id: int) -> None:
    Review.objects.filter(pk__in=Among(review_ids)).update(course=course_id)
    answers = Answer.objects.filter(review__in=Among(review_ids))
    reports.relocate(REVIEW, review_ids, course_id)
    reports.relocate(ANSWER, list(answers.values_list("pk", flat=True)), course_id)
