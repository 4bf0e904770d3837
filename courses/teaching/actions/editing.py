"""What a course's teachers, and staff, may change of it."""

from django.db import transaction
from django.utils.translation import gettext as _

from commons.accounts.models import User
from courses.catalogue import identity
from courses.catalogue.models import Course
from courses.domain import DOMAIN
from courses.teaching.actions.inputs import cleaned
from courses.teaching.rights import require_teacher
from recommender.errors import Refused, Unknown
from recommender.models import Viewer

MAX_TEXT = 10_000


@transaction.atomic
def edit(
    actor: User, course: Course, description: str | None = None, notes: str | None = None
) -> Course:
    """Imports leave a changed description alone, and never touch the notes."""
    course = _to_edit(actor, course)
    if notes is not None:
        course.notes = cleaned(notes, MAX_TEXT)
        course.save(update_fields=["notes"])
    if description is not None and (text := cleaned(description, MAX_TEXT)) != course.text:
        if not text:
            raise Refused(_("Write a description, or go back to the catalogue’s."))
        _describe(course, text, sorted({*course.edited, "text"}))
    return course


@transaction.atomic
def restore_description(actor: User, course: Course) -> Course:
    """Go back to the catalogue's newest text, and follow imports again."""
    course = _to_edit(actor, course)
    if "text" in course.edited:
        _describe(course, "", [name for name in course.edited if name != "text"])
        identity.refresh([course.pk])
        course.refresh_from_db()
    return course


def _to_edit(actor: User, course: Course) -> Course:
    require_teacher(Viewer.of(actor), course)
    if locked := Course.objects.select_for_update(no_key=True).filter(pk=course.pk).first():
        return locked
    raise Unknown(_("This course has just been merged into another."))


def _describe(course: Course, text: str, edited: list[str]) -> None:
    course.text, course.edited = text, edited
    course.save(update_fields=["text", "edited"])
    DOMAIN.mark_changed()
