"""Credits and grade point averages. It reads no table, so plans can be added up in the same way."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Sequence
from enum import StrEnum
from statistics import fmean
from typing import NamedTuple

from courses.catalogue.marks import NOT_EARNED


class Attempt(NamedTuple):
    # The same for all of a course's codes. None for credit that stands for no course.
    course: Hashable | None
    term: Hashable | None
    # None if nobody knows.
    credits: float | None
    # Without one, the course is taken to be passed.
    grade: str = ""
    points: float | None = None
    repeatable: bool = False
    repeat_limit: float | None = None
    # The courses of which the catalogue says that credit is not given for both.
    rivals: Collection[Hashable] = ()


class Shortfall(StrEnum):
    """Why an attempt earns less than its credits."""

    GRADE = "grade"
    REPEAT = "repeat"
    LIMIT = "limit"
    # The same course in the same term, under another of its codes.
    DUPLICATE = "duplicate"
    # An earlier course has the credit that is not given for both.
    EXCLUSION = "exclusion"


class Outcome(NamedTuple):
    earned: float
    # Its weight in an average is 0 if it has no points.
    points: float
    weight: float
    shortfall: Shortfall | None


class Totals(NamedTuple):
    credits: float
    gpa: float | None


def outcomes(attempts: Sequence[Attempt]) -> list[Outcome]:
    """What each attempt adds, given all of a student's, the earliest first.

    A course earns credit when it is first passed. Every graded attempt counts in the average.
    """
    known = [attempt.credits for attempt in attempts if attempt.credits]
    usual = fmean(known) if known else 1.0
    earned: dict[Hashable, float] = defaultdict(float)
    seen, found = set(), []
    for attempt in attempts:
        sitting = attempt.course, attempt.term, attempt.grade
        if attempt.course is not None and sitting in seen:
            found.append(Outcome(0, 0, 0, Shortfall.DUPLICATE))
            continue
        seen.add(sitting)
        credits, shortfall = _earned(attempt, earned.get(attempt.course))
        if not shortfall and any(earned.get(rival) for rival in attempt.rivals):
            credits, shortfall = 0, Shortfall.EXCLUSION
        elif attempt.course is not None and shortfall != Shortfall.GRADE:
            earned[attempt.course] += credits
        weight = usual if attempt.credits is None else attempt.credits
        graded = attempt.points is not None
        found.append(Outcome(credits, attempt.points or 0, weight if graded else 0, shortfall))
    return found


def totals(some: Iterable[Outcome]) -> Totals:
    """The GPA is Σ points × credits / Σ credits, over the attempts that have points."""
    some = list(some)
    weight = sum(outcome.weight for outcome in some)
    points = sum(outcome.points * outcome.weight for outcome in some)
    credits = round(sum(outcome.earned for outcome in some), 3)
    return Totals(credits, points / weight if weight else None)


def _earned(attempt: Attempt, before: float | None) -> tuple[float, Shortfall | None]:
    credits = attempt.credits or 0
    if attempt.grade in NOT_EARNED or attempt.points == 0:
        return 0, Shortfall.GRADE
    if before is None:
        return credits, None
    if not attempt.repeatable:
        return 0, Shortfall.REPEAT
    if attempt.repeat_limit is not None and before + credits > attempt.repeat_limit:
        return max(attempt.repeat_limit - before, 0), Shortfall.LIMIT
    return credits, None
