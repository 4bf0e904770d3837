"""Answering a review, which takes an instructor's name and so is not for staff."""

from django.utils.translation import gettext as _

from commons.accounts.models import User
from courses.catalogue.models import Course
from courses.reviews import reading
from courses.reviews.actions import answering
from courses.teaching.rights import instructor_of
from recommender.errors import Forbidden
from recommender.models import Viewer


def answer(actor: User, course: Course, review_id: int, text: str) -> None:
    if not (instructor := instructor_of(Viewer.of(actor), course)):
        raise Forbidden(_("Only this course’s current teachers may answer its reviews."))
    answering.answer(actor, instructor, reading.find(review_id, course).pk, text)
