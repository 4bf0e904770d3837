"""A student's progress, from their record and their plan."""

from courses.planning.programs import declared
from courses.planning.programs.models import Program
from courses.planning.programs.pieces import Held, held_by
from courses.planning.programs.progress import Audit, audit


def of(person_id: int) -> Audit:
    """In the programs that they follow."""
    return audit(declared.of(person_id), _held(person_id))


def trying(person_id: int | None, program: Program) -> Audit:
    """In one program, beside those that they follow. Another major is tried in place of theirs."""
    if person_id is None:
        return audit([program], [])
    programs = declared.of(person_id)
    if program not in programs:
        kept = [each for each in programs if not each.kind == program.kind == Program.Kind.MAJOR]
        programs = [*kept, program]
    found = audit(programs, _held(person_id))
    found.programs = [each for each in found.programs if each.program == program]
    return found


def _held(person_id: int) -> list[Held]:
    return [*held_by(person_id), *(each for plan in declared.PLANNED for each in plan(person_id))]
