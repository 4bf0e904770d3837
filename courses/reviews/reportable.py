"""Reviews and answers as the queue of reports knows them."""

from collections.abc import Sequence

from django.urls import reverse
from django.utils.translation import gettext as _

from commons.accounts.models import User
from commons.moderation.registry import Content, Reportable
from commons.site.permissions import require_staff
from courses.catalogue.models import Course
from courses.reviews import reading
from courses.reviews.actions import answering, moderating
from courses.reviews.models import ANSWER, REVIEW, Answer, Review
from recommender.errors import Unknown
from recommender.models import Item


def find(course: Course, review_id: int, answer_id: int | None = None) -> Content:
    """The review, or else that answer to it."""
    review = reading.find(review_id, course)
    if answer_id is None:
        return _of_review(review)
    if answer := reading.visible_answers().filter(review=review, pk=answer_id).first():
        return _of_answer(answer)
    raise Unknown(_("There is no such answer. It may have been deleted."))


def _of_review(review: Review) -> Content:
    course, url = review.course, reverse("reviews", args=[review.course.slug])
    facts = (review.pk, review.person, course, _("A review"), review.comment, url)
    return Content(REVIEW, *facts, edited=False, is_markdown=False, anonymous=True)


def _of_answer(answer: Answer) -> Content:
    course, title = answer.review.course, _("An answer by %s") % answer.instructor
    url = reverse("reviews", args=[course.slug])
    facts = (answer.pk, answer.person, course, title, answer.text, url)
    return Content(ANSWER, *facts, edited=False, is_markdown=False)


def _reviews(ids: Sequence[int]) -> list[Content]:
    reviews = Review.objects.commented().filter(pk__in=ids)
    return list(map(_of_review, reviews.select_related("person", "course")))


def _answers(ids: Sequence[int]) -> list[Content]:
    answers = Answer.objects.filter(pk__in=ids)
    return list(map(_of_answer, answers.select_related("person", "instructor", "review__course")))


def _require_moderator(actor: User, course: Item) -> None:
    require_staff(actor)


KINDS = {
    REVIEW: Reportable(_reviews, _require_moderator, moderating.remove, "removed-reviews"),
    ANSWER: Reportable(_answers, _require_moderator, answering.delete_answer),
}
