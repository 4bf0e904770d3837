"""Saying whether a comment is accurate."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from commons.accounts.models import User
from courses.catalogue.models import Course
from courses.reviews import eligibility, reading, summaries
from courses.reviews.models import Vote
from recommender.errors import Forbidden, Refused
from recommender.models import Viewer
from recommender.people import ties

VOTES_PER_DAY = 200


@transaction.atomic
def vote(actor: User, course: Course, review_id: int, accurate: bool | None) -> None:
    """Cast the actor's vote or change it. None withdraws it."""
    ties.lock(actor.person_id)
    review = reading.find(review_id, course, lock=True)
    own, today = Vote.objects.filter(person=actor.person_id), timezone.localdate()
    if accurate is None:
        own.filter(review=review).delete()
    elif review.person_id == actor.person_id:
        raise Forbidden(_("You cannot vote on your own review."))
    elif eligibility.teaches_as(Viewer.of(actor), course):
        raise Forbidden(_("You teach this course, so answer the review instead of voting."))
    elif not own.filter(review=review).update(accurate=accurate):
        if own.filter(cast=today).count() >= VOTES_PER_DAY:
            raise Refused(_("You have voted on many reviews today. Go on tomorrow."))
        review.votes.create(person_id=actor.person_id, accurate=accurate, cast=today)
    summaries.recount_votes([review.pk])
