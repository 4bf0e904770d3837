"""A program as a tree of parts, in the one shape that audits and solvers read."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache
from itertools import count

from django.utils.translation import get_language

from courses.catalogue.marks import POINTS
from courses.planning.programs import pools, wording
from courses.planning.programs.format.schema import CourseSet, Definition, Requirement
from courses.planning.programs.models import Program


class Unit(StrEnum):
    COURSES = "courses"
    CREDITS = "credits"
    PARTS = "parts"
    HAND = "hand"


@dataclass(eq=False)
class Part:
    """It is met by `need` courses or credits from its `pool`, or by `need` of its `options`."""

    name: str
    unit: Unit
    need: float
    # The rule in words.
    rule: str = ""
    note: str = ""
    pool: pools.Pool = field(default_factory=pools.Pool)
    min_grade: str = ""
    parts: tuple["Part", ...] = ()
    # Its parts, less those to check by hand that would be an easy way out of a choice.
    options: tuple["Part", ...] = ()
    # Within a program, a course counts once among the parts that have the same scope.
    scope: int = 0
    # One course of an `all`. It bears the name of that requirement.
    slot: bool = False
    # No choice leads around it.
    mandatory: bool = True
    # Total credits, which limits on sharing ignore.
    total: bool = False
    # For a part to check by hand: what a student's tick is stored under, and whether there is one.
    mark: str = ""
    ticked: bool = False
    # Of a leaf, among its program's leaves.
    place: int = -1

    @property
    def required_by_name(self) -> bool:
        return self.slot and self.mandatory and len(self.pool.keys) == 1

    @property
    def is_choice(self) -> bool:
        return self.unit == Unit.PARTS and self.need < len(self.options)

    def walk(self) -> Iterator["Part"]:
        yield self
        for part in self.parts:
            yield from part.walk()

    def takes_grade(self, points: float | None) -> bool:
        return points is None or not self.min_grade or points >= POINTS[self.min_grade]


@dataclass(eq=False)
class Outline:
    """Cached and shared between requests, so never change one."""

    definition: Definition
    root: Part
    # The parts that courses count toward.
    leaves: list[Part]


def of(program: Program) -> Outline:
    return _outline(program.definition, program.ticked, get_language(), program.pk)


@lru_cache(maxsize=256)
def _outline(text: str, ticked: frozenset[str], language: str, pk: int | None) -> Outline:
    """`pk` keeps apart two programs that read alike, because parts are compared by identity."""
    return draw(Definition.model_validate_json(text), ticked)


def draw(definition: Definition, ticked: frozenset[str] = frozenset()) -> Outline:
    scopes = count(1)

    def part_of(given: Requirement, scope: int, grade: str, mandatory: bool) -> Part:
        total = bool(given.total_credits)
        scope = next(scopes) if given.overlap or total else scope
        grade = given.min_grade or ("" if total else grade)
        rule = wording.rule_of(given)
        name = given.name or wording.name_of(given)
        part = Part(name, Unit.PARTS, 0, rule, given.note, min_grade=grade, scope=scope)
        part.mandatory, part.total = mandatory, total
        if given.check:
            part.unit, part.mark = Unit.HAND, given.mark
            part.ticked = part.mark in ticked
        elif given.all:
            _fill(part, [_slot(part, entry) for entry in given.all])
        elif given.requirements:
            each = mandatory and given.choose in (None, len(given.requirements))
            _fill(part, [part_of(p, scope, grade, each) for p in given.requirements], given.choose)
        else:
            part.unit = Unit.COURSES if given.choose else Unit.CREDITS
            part.need = given.choose or given.credits or given.total_credits or 0
            part.pool = pools.pool_of(given.among or [CourseSet()], given.but)
        return part

    root = Part(definition.title, Unit.PARTS, 0)
    _fill(root, [part_of(p, 0, definition.min_grade, True) for p in definition.requirements])
    leaves = [part for part in root.walk() if part.unit in (Unit.COURSES, Unit.CREDITS)]
    for place, leaf in enumerate(leaves):
        leaf.place = place
    return Outline(definition, root, leaves)


def _slot(whole: Part, entry: str) -> Part:
    part = Part(whole.name, Unit.COURSES, 1, entry, pool=pools.naming([entry]), slot=True)
    part.min_grade, part.scope, part.mandatory = whole.min_grade, whole.scope, whole.mandatory
    return part


def _fill(group: Part, parts: list[Part], choose: int | None = None) -> None:
    group.parts, group.need = tuple(parts), choose or len(parts)
    unsure = [part for part in parts if _only_by_hand(part)]
    spare = unsure[max(int(group.need) - (len(parts) - len(unsure)), 0) :]
    group.options = tuple(part for part in parts if part not in spare)


def _only_by_hand(part: Part) -> bool:
    ends = [each for each in part.walk() if each.unit != Unit.PARTS]
    return all(end.unit == Unit.HAND for end in ends) and not all(end.ticked for end in ends)
