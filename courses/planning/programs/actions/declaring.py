"""Following a program."""

from django.db import transaction
from django.utils.translation import gettext as _

from commons.accounts.models import User
from courses.planning.programs import outline
from courses.planning.programs.declared import MAX_DECLARED
from courses.planning.programs.models import Declaration, Program
from courses.records import studies
from courses.records.actions.choices import set_studies
from recommender.errors import Refused, Unknown
from recommender.people import ties


@transaction.atomic
def declare(actor: User, program_id: int) -> Program:
    """The first major of the campus's also becomes the student's `major`, if they have none."""
    (person,) = ties.lock(actor.person_id)
    program = Program.objects.visible_to(actor).one(program_id)
    others = Declaration.objects.filter(person=person, program__removed=False)
    if others.exclude(program=program).count() >= MAX_DECLARED:
        raise Refused(_("You can follow %s programs. Drop one first.") % MAX_DECLARED)
    Declaration.objects.get_or_create(person=person, program=program)
    public_major = program.kind == Program.Kind.MAJOR and program.owner_id is None
    if public_major and not studies.of(person)["major"]:
        title = "".join(filter(str.isprintable, program.title))
        set_studies(actor, major=title[: studies.MAX_LENGTH])
    return program


def drop(actor: User, program_id: int) -> Program:
    program = Program.objects.visible_to(actor).one(program_id)
    Declaration.objects.filter(person=actor.person_id, program=program).delete()
    return program


@transaction.atomic
def tick(actor: User, program_id: int, mark: str, met: bool) -> None:
    """The student's word that a requirement to check by hand is met."""
    ties.lock(actor.person_id)
    program = Program.objects.visible_to(actor).one(program_id)
    declaration = Declaration.objects.filter(person=actor.person_id, program=program).first()
    if not declaration:
        raise Refused(_("Declare “%s” first.") % program)
    marks = {part.mark for part in outline.of(program).root.walk() if part.mark}
    if mark not in marks:
        raise Unknown(_("That is not one of its requirements to check by hand."))
    others = marks.intersection(declaration.ticked) - {mark}
    declaration.ticked = sorted(others | {mark} if met else others)
    declaration.save(update_fields=["ticked"])
