"""Reporting reviews and answers, removing reviews, and barring their unnamed authors."""

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from commons.accounts.models import User
from commons.moderation.actions import reports
from commons.moderation.registry import Content
from commons.notifications.actions import notify
from commons.site.permissions import require_staff
from courses.reviews import reading, summaries
from courses.reviews.actions import writing
from courses.reviews.models import Removal, Review
from recommender.errors import Unknown


def report(actor: User, content: Content, reason: str, note: str) -> None:
    """To staff, and never to the course's teachers."""
    reports.report(actor, content, reason, note, [], reverse("staff-reports"))


@transaction.atomic
def remove(actor: User, review_id: int) -> None:
    require_staff(actor)
    summaries.lock(reading.find(review_id).course_id)
    review = reading.find(review_id, lock=True)
    # Counted now and never again: a live count would rise on the author's other reviews.
    earlier = Removal.objects.filter(person=review.person_id).count()
    code = review.course.key
    Removal.objects.create(
        person_id=review.person_id, code=code, comment=review.comment, earlier=earlier
    )
    writing.discard(Review.objects.filter(pk=review.pk))
    _tell(
        review.person_id, _("Staff removed your review of %s, without learning who you are") % code
    )


@transaction.atomic
def set_bar(actor: User, removal_id: int, bars: bool) -> None:
    """Bar the author from reviewing, or lift that. Their other reviews stay, or they would show."""
    removal = removals_for(actor).select_for_update().filter(pk=removal_id).first()
    if removal is None:
        raise Unknown(_("There is no such removed review."))
    if removal.bars != bars:
        removal.bars = bars
        removal.save(update_fields=["bars"])
        barred = _("Staff barred you from reviewing, because of your review of %s")
        lifted = _("Staff lifted the bar that followed your review of %s")
        _tell(removal.person_id, (barred if bars else lifted) % removal.code)


def removals_for(actor: User) -> QuerySet[Removal]:
    """Those that the actor may judge, which their own are not."""
    require_staff(actor)
    return Removal.objects.exclude(person=actor.person_id)


def _tell(person_id: int, text: str) -> None:
    # The mail server's log would name the author to whoever runs it.
    notify([person_id], text, reverse("rate-courses"), by_mail=False)
