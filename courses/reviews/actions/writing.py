"""Writing, changing and deleting one's own review."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from commons.accounts.models import User
from commons.moderation.actions import reports
from courses.catalogue.models import Course
from courses.reviews import eligibility, summaries, texts
from courses.reviews.actions import answering
from courses.reviews.models import MAX_HOURS, REVIEW, STARS, Answer, Review
from recommender.errors import Forbidden, Refused
from recommender.models import Viewer
from recommender.people import ties

# More than a degree's worth, so that a whole transcript can be rated in one sitting.
REVIEWS_PER_DAY = 80
SCALES = {"overall": STARS, "teaching": STARS, "difficulty": STARS, "hours": range(MAX_HOURS + 1)}


@transaction.atomic
def write(actor: User, course: Course, given: Mapping[str, Any]) -> Review:
    """Create the actor's review, or change it. What is not `given` stays as it is.

    It may give any of SCALES, a `comment`, and the id of an `instructor`.
    """
    ties.lock(actor.person_id)
    summaries.lock(course.pk)
    review = draft(actor, course)
    said = review.comment
    for name in SCALES.keys() & given.keys():
        setattr(review, name, given[name])
    review.comment = texts.cleaned(given.get("comment", said))
    if "instructor" in given and given["instructor"] != review.instructor_id:
        review.instructor_id = _instructor(course, given["instructor"])
    _require_scales(review)
    if review._state.adding:
        _require_pace(actor)
        review.save(force_insert=True)
    else:
        review.save(update_fields=[*SCALES, "comment", "instructor"])
        if review.comment != said:
            _forget_judgements(review)
    summaries.refresh([course.pk])
    return review


@transaction.atomic
def delete(actor: User, course: Course) -> None:
    """Any that a merge superseded go too, or they would come back unasked."""
    ties.lock(actor.person_id)
    discard(Review.objects.filter(person=actor.person_id, course=course))


def draft(actor: User, course: Course) -> Review:
    """The review that the actor may change, or an unsaved one if they may write it."""
    if eligibility.is_barred(actor.person_id):
        raise Forbidden(_("Staff removed a review of yours, and barred you from reviewing."))
    if eligibility.teaches_as(Viewer.of(actor), course):
        raise Forbidden(_("You teach this course, so you cannot review it."))
    if own := Review.objects.counted().filter(person=actor.person_id, course=course).first():
        return own
    taken = eligibility.attempts(actor.person_id).filter(course=course).first()
    if taken is None or taken.listing_id is None:
        raise Forbidden(_("To review this course, add it to your record as taken here."))
    when = {"listing_id": taken.listing_id, "term_id": taken.term_id}
    return Review(person_id=actor.person_id, course=course, written=timezone.localdate(), **when)


def discard(reviews: QuerySet[Review]) -> None:
    """Delete them, with all that was said about them."""
    courses = dict(reviews.values_list("pk", "course"))
    if not courses:
        return
    summaries.lock(*courses.values())
    reports.close(REVIEW, list(courses))
    answers = Answer.objects.filter(review__in=list(courses))
    answering.discard(list(answers.values_list("pk", flat=True)))
    reviews.delete()
    summaries.refresh(courses.values())


def _instructor(course: Course, instructor_id: int | None) -> int | None:
    if instructor_id is None or eligibility.instructors_of(course).filter(pk=instructor_id):
        return instructor_id
    raise Refused(_("Choose one of this course’s instructors, or none."))


def _require_scales(review: Review) -> None:
    if review.overall is None:
        raise Refused(_("Choose the overall stars first."))
    if any(getattr(review, name) not in (None, *scale) for name, scale in SCALES.items()):
        raise Refused(_("Give ratings from 1 to 5, and up to %d hours a week.") % MAX_HOURS)


def _require_pace(actor: User) -> None:
    today = Review.objects.filter(person=actor.person_id, written=timezone.localdate())
    if today.count() >= REVIEWS_PER_DAY:
        raise Refused(_("You have reviewed many courses today. Go on tomorrow."))


def _forget_judgements(review: Review) -> None:
    """Votes and dismissals were about other words."""
    review.votes.all().delete()
    summaries.recount_votes([review.pk])
    if review.comment:
        reports.allow_again(REVIEW, review.pk)
    else:
        reports.close(REVIEW, [review.pk])
        answering.discard(list(review.answers.values_list("pk", flat=True)))
