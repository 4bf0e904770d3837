"""Writing programs: staff write the campus's, and a student their own."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from commons.accounts.models import User
from commons.site.permissions import require_staff
from courses.catalogue.models import CATALOGUE
from courses.planning.programs.format import files
from courses.planning.programs.format.schema import MAX_KEY, Definition
from courses.planning.programs.models import Program
from recommender.errors import Forbidden, Refused, Unknown
from recommender.models import DOMAINS, Catalogue
from recommender.people import ties

MAX_OWN = 20


def may_edit(actor: Any, program: Program) -> bool:
    if program.owner_id is None:
        return bool(actor.is_active and actor.is_staff)
    return program.owner_id == getattr(actor, "person_id", None)


def editable(actor: User, program_id: int) -> Program:
    program = Program.objects.visible_to(actor).one(program_id)
    if not may_edit(actor, program):
        raise Forbidden(_("Only staff may change this program. Make your own copy of it."))
    return program


@transaction.atomic
def create(actor: User, definition: Definition, official: bool = False) -> Program:
    if official:
        require_staff(actor)
        Catalogue.objects.lock(DOMAINS[CATALOGUE].catalogue().key)
    else:
        ties.lock(actor.person_id)
    program = Program(owner_id=None if official else actor.person_id, edited=official)
    program.write(definition)
    beside = Program.objects.filter(owner=program.owner_id)
    if again := beside.filter(definition=program.definition, removed=False).first():
        return again
    if not official and beside.count() >= MAX_OWN:
        raise Refused(_("You can keep %s programs of your own. Delete one first.") % MAX_OWN)
    return _saved(program)


def copy(actor: User, program_id: int) -> Program:
    original = Program.objects.visible_to(actor).one(program_id)
    names = {
        "key": f"{original.key[: MAX_KEY - 5]}-copy",
        "title": _("%s (my copy)") % original.title[:150],
    }
    return create(actor, files.checked(original.read().plain() | names))


@transaction.atomic
def rewrite(actor: User, program_id: int, definition: Definition, version: str = "") -> Program:
    """With the `version` that the writer started from, nobody's change is overwritten unseen."""
    program = _locked(actor, program_id)
    if program.owner_id is None and definition.key != program.key:
        raise Refused(_("Keep “key: %s”, by which imports know this program.") % program.key)
    stale = version and version != program.version
    if not program.write(definition):
        return program
    if stale:
        raise Refused(_("It was changed while you were editing. Copy your text, and reload."))
    program.edited = program.owner_id is None
    return _saved(program)


@transaction.atomic
def set_details(actor: User, program_id: int, details: dict[str, Any]) -> Program:
    """Changes what is not a requirement. A detail that is None is taken out."""
    plain = _locked(actor, program_id).read().plain() | details
    return rewrite(
        actor, program_id, files.checked({k: v for k, v in plain.items() if v is not None})
    )


@transaction.atomic
def put_requirement(
    actor: User, program_id: int, requirement: dict[str, Any] | None, replacing: str = ""
) -> Program:
    """Adds one, or puts it in place of the one with that mark. None only removes that one."""
    definition = _locked(actor, program_id).read()
    parts = {each.mark: each.plain() for each in definition.requirements}
    if requirement is None:
        parts.pop(replacing, None)
    else:
        (new,) = files.checked(
            {"title": definition.title, "key": definition.key, "requirements": [requirement]}
        ).requirements
        if new.mark not in parts:
            if replacing and replacing not in parts:
                raise Unknown(_("That requirement has changed. Open it again."))
            parts[replacing or new.mark] = new.plain()
    return set_details(actor, program_id, {"requirements": [*parts.values()]})


@transaction.atomic
def remove(actor: User, program_id: int) -> Program:
    """The campus's are only put away, so that no import brings them back, and staff can."""
    program = _locked(actor, program_id)
    if program.owner_id is None:
        Program.objects.filter(pk=program.pk).update(removed=True)
    else:
        program.delete()
    return program


def restore(actor: User, program_id: int) -> None:
    _set_official(actor, program_id, removed=False)


def release(actor: User, program_id: int) -> None:
    """Lets the next import replace what staff have edited."""
    _set_official(actor, program_id, edited=False)


def _set_official(actor: User, program_id: int, **flags: bool) -> None:
    require_staff(actor)
    program = Program.objects.filter(owner=None).one(program_id)
    Program.objects.filter(pk=program.pk).update(**flags)


def _locked(actor: User, program_id: int) -> Program:
    if editable(actor, program_id).owner_id:
        ties.lock(actor.person_id)
    return Program.objects.select_for_update().one(program_id)


def _saved(program: Program) -> Program:
    same = Program.objects.filter(owner=program.owner_id, key=program.key)
    if other := same.exclude(pk=program.pk).first():
        raise Refused(_("“%s” already goes by that name. Choose another title or key.") % other)
    program.save()
    return program
