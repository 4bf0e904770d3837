"""What completing a plan gives."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from courses.planning.checking import Draft, Placement


@dataclass(frozen=True)
class Completion:
    # The whole plan, with the facts of all its courses. Nothing in it blocks.
    draft: Draft
    # Those of its placements that are new, and those that were not fixed and have a new term.
    added: Sequence[Placement]
    moved: Sequence[Placement]
    # By course, the conditions that someone has to check by hand.
    conditions: Mapping[int, tuple[str, ...]]
    # The programs' own requirements that are left to check by hand.
    by_hand: Sequence[str]


@dataclass(frozen=True)
class Impossible:
    # Whole sentences, for the student.
    reason: str
    # False if the search was cut short, so that a plan may exist after all.
    proven: bool = True
