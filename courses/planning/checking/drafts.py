"""A plan as plain data."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import NamedTuple

from courses.catalogue.terms import TermName
from courses.planning.checking.facts import Facts

USUAL_LIMIT = 18.0


class Held(NamedTuple):
    """A course that is passed, credited or under way, with all that its attempts have earned."""

    course: int
    credits: float


class Placement(NamedTuple):
    course: int
    # The rank of one of the draft's terms.
    term: int
    credits: float
    # Completing the plan may move a course that is not fixed.
    fixed: bool = False


@dataclass(frozen=True)
class Draft:
    # The terms still to come, in order. Everything that is held is before them.
    terms: Sequence[TermName]
    # Of at least every course that is held or placed.
    facts: Mapping[int, Facts] = field(default_factory=dict)
    held: Sequence[Held] = ()
    placements: Sequence[Placement] = ()
    # By course, the words of the conditions that are met or waived.
    settled: Mapping[int, Set[str]] = field(default_factory=dict)
    # The courses whose prerequisites are waived altogether.
    waived: Set[int] = frozenset()
    # In one term.
    max_credits: float = USUAL_LIMIT
    # Transfer credit that stands for no course here.
    other_credits: float = 0
    # Held courses that may be taken again, for a grade that a program accepts.
    retakes: Set[int] = frozenset()
