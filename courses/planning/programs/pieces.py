"""What a student holds, as pieces that can each be given to a requirement."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from courses.catalogue.marks import POINTS
from courses.planning.programs.outline import Outline, Part, Unit
from courses.planning.programs.pools import Traits, traits_of
from courses.records.arithmetic import Attempt, Shortfall, outcomes
from courses.records.overview import Overview, overview


class Held(NamedTuple):
    """One sitting of a course. Failed, repeated and doubled ones may be among them."""

    # None for transfer credit that stands for no course here, which has a `title`.
    course: int | None
    # None means the course's least.
    credits: float | None = None
    # False if it is only planned.
    done: bool = True
    grade: str = ""
    title: str = ""


class Piece(NamedTuple):
    """A course with the credits that it earns. A repeatable one is a piece for each sitting."""

    course: int | None
    traits: Traits
    credits: float
    done: bool = True
    # The best so far, or None without a letter grade.
    points: float | None = None
    # It is planned again, which may raise its grade.
    retake: bool = False

    def suits(self, part: Part) -> bool:
        return part.pool.holds(self.traits) and self.may_count(part)

    def may_count(self, part: Part) -> bool:
        """Given that its course is in the part's pool."""
        return self.worth(part) > 0 and (self.retake or part.takes_grade(self.points))

    def done_for(self, part: Part) -> bool:
        return self.done and part.takes_grade(self.points)

    def worth(self, part: Part) -> float:
        return self.credits if part.unit == Unit.CREDITS else 1


def held_by(person_id: int) -> list[Held]:
    return held_in(overview(person_id))


def held_in(record: Overview) -> list[Held]:
    """What was passed, the earliest first."""
    return [
        Held(
            taken.course_id,
            0 if outcome.shortfall == Shortfall.EXCLUSION else attempt.credits,
            grade=taken.grade,
            title=taken.title,
        )
        for taken, attempt, outcome in record.lines
        if outcome.shortfall not in (Shortfall.GRADE, Shortfall.DUPLICATE)
    ]


def to_retake(outlines: Sequence[Outline], pieces: Iterable[Piece]) -> dict[int, Piece]:
    """By course, those that earn credit only once, and whose grade a requirement turns down."""
    strict = [leaf for outline in outlines for leaf in outline.leaves if leaf.min_grade]
    return {
        piece.course: piece
        for piece in pieces
        if piece.course and not piece.traits.repeatable
        if any(
            not leaf.takes_grade(piece.points) and leaf.pool.holds(piece.traits) for leaf in strict
        )
    }


def pieces_of(held: Iterable[Held]) -> list[Piece]:
    """What is done comes first, and otherwise the order is kept. One query."""
    held = sorted(held, key=lambda each: not each.done)
    known = traits_of({each.course for each in held if each.course is not None})
    traits = [known.get(each.course or 0) or Traits(title=each.title) for each in held]
    attempts = [
        Attempt(
            each.course,
            sitting,
            its.least_credits if each.credits is None else each.credits,
            each.grade,
            repeatable=its.repeatable,
            repeat_limit=its.repeat_limit,
        )
        for sitting, (each, its) in enumerate(zip(held, traits, strict=True))
    ]
    pieces: list[Piece] = []
    first: dict[int | None, int] = {}
    for each, its, outcome in zip(held, traits, outcomes(attempts), strict=True):
        points = POINTS.get(each.grade)
        if outcome.shortfall == Shortfall.REPEAT:
            at = first[each.course]
            if not each.done:
                pieces[at] = pieces[at]._replace(retake=True)
            elif (before := pieces[at].points) is not None:
                pieces[at] = pieces[at]._replace(points=points and max(points, before))
        elif outcome.earned or not outcome.shortfall:
            first.setdefault(each.course, len(pieces))
            pieces.append(Piece(each.course, its, outcome.earned, each.done, points))
    return pieces
