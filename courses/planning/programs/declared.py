"""The programs that a student follows."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from courses.planning.programs.models import Declaration, Program

if TYPE_CHECKING:
    from courses.planning.programs.pieces import Held

MAX_DECLARED = 8
# Each gives the courses that a person has planned. Higher apps append theirs in `ready()`.
PLANNED: list[Callable[[int], Iterable["Held"]]] = []


def of(person_id: int) -> list[Program]:
    """Majors first, each with what the student has ticked in it. One query."""
    theirs = Declaration.objects.filter(person=person_id, program__removed=False)
    rows = theirs.select_related("program").order_by("pk")
    for row in rows:
        row.program.ticked = frozenset(row.ticked)
    return sorted((row.program for row in rows), key=lambda p: Program.Kind.values.index(p.kind))
