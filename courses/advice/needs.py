"""The courses that would advance a student's programs."""

import math
from typing import NamedTuple

from courses.planning.programs import declared
from courses.planning.programs.pieces import held_by
from courses.planning.programs.progress import audit


class Need(NamedTuple):
    course: int
    requirement: str
    # 1 where no other course will do, a half for one of ten, and a third for one of a hundred.
    urgency: float


def needs_of(person_id: int) -> list[Need]:
    """Each course once, with the narrowest unmet requirement that takes it."""
    if not (programs := declared.of(person_id)):
        return []
    found = audit(programs, held_by(person_id))
    options: dict[int, int] = {}
    for courses in found.fillers.values():
        for pk in courses:
            options[pk] = min(len(courses), options.get(pk, len(courses)))
    return [
        Need(pk, name, 1 / (1 + math.log10(options[pk]))) for pk, name in found.needed().items()
    ]
