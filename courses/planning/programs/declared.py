"""The programs that a student follows."""

import json
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from courses.planning.programs.models import Declaration, Program
from recommender.sql import compiled

if TYPE_CHECKING:
    from courses.planning.programs.pieces import Held

MAX_DECLARED = 8
# What `Program.from_db` takes.
FIELDS = [field.attname for field in Program._meta.concrete_fields]
_KINDS = Program.Kind.values
# Each gives the courses that a person has planned. Higher apps append theirs in `ready()`.
PLANNED: list[Callable[[int], Iterable["Held"]]] = []


def of(person_id: int) -> list[Program]:
    """Majors first, each with what the student has ticked in it. One query."""
    programs = []
    for ticked, *fields in _declared(person=person_id):
        programs.append(Program.from_db(None, FIELDS, fields))
        programs[-1].ticked = frozenset(json.loads(ticked))
    return sorted(programs, key=lambda program: _KINDS.index(program.kind))


@compiled
def _declared(*, person: int) -> QuerySet[Any, Any]:
    theirs = Declaration.objects.filter(person=person, program__removed=False).order_by("pk")
    return theirs.values_list(Cast("ticked", TextField()), *(f"program__{name}" for name in FIELDS))
