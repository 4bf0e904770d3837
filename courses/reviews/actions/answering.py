"""Teachers' public replies to reviews."""

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from commons.accounts.models import User
from commons.moderation.actions import reports
from commons.notifications import actions as notifications
from courses.catalogue.models import Instructor
from courses.reviews import eligibility, reading, texts
from courses.reviews.models import ANSWER, Answer
from recommender.errors import Forbidden, Refused, Unknown


@transaction.atomic
def answer(actor: User, instructor: Instructor, review_id: int, text: str) -> Answer:
    """Write the actor's answer, or change it. The caller knows that they are this instructor."""
    review = reading.find(review_id, lock=True)
    if not eligibility.instructors_of(review.course).filter(pk=instructor.pk).exists():
        raise Forbidden(_("Only a teacher of this course may answer its reviews."))
    if not (text := texts.cleaned(text)):
        raise Refused(_("Write an answer first."))
    facts = {"instructor": instructor, "text": text}
    written, created = review.answers.get_or_create(defaults=facts, person_id=actor.person_id)
    if created:
        notifications.notify(
            [review.person_id],
            _("A teacher answered your review"),
            reverse("own-review", args=[review.course.slug]),
            actor=actor.person,
            thread=notifications.Thread(thread_of(written.pk), review.course.key),
            # The mail server's log would name the author to whoever runs it.
            by_mail=False,
        )
    elif written.text != text:
        written.text = text
        written.save(update_fields=["text"])
        reports.allow_again(ANSWER, written.pk)
    return written


@transaction.atomic
def delete_answer(actor: User, answer_id: int) -> None:
    """By the teacher who wrote it, or by staff."""
    found = Answer.objects.filter(pk=answer_id).first()
    if found is None:
        raise Unknown(_("There is no such answer. It may have been deleted."))
    if found.person_id != actor.person_id and not actor.is_staff:
        raise Forbidden(_("Only the teacher who wrote an answer may delete it."))
    discard([found.pk])


def discard(answer_ids: list[int]) -> None:
    """Delete them, with their reports and notifications."""
    reports.close(ANSWER, answer_ids)
    notifications.withdraw(map(thread_of, answer_ids))
    Answer.objects.filter(pk__in=answer_ids).delete()


def thread_of(answer_id: int) -> str:
    return f"answer:{answer_id}"
