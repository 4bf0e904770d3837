"""A student's record by term, added up."""

from collections import defaultdict
from itertools import groupby
from typing import NamedTuple

from django.db.models import OuterRef, Subquery

from courses.catalogue.models import Listing, Mention
from courses.records import arithmetic
from courses.records.arithmetic import Attempt, Outcome, Totals
from courses.records.grading import TOP_POINTS
from courses.records.models import Taken
from recommender.sql import Among

_SHOWN = (
    "person", "title", "source", "grade", "points", "credits", "removed", "edited",
    "listing__code", "term__name", "term__rank", "course__title", "course__slug", "course__key",
    "course__least_credits", "course__repeatable", "course__repeat_limit", "course__exclusions",
)  # fmt: skip


class Line(NamedTuple):
    taken: Taken
    attempt: Attempt
    outcome: Outcome


class TermLines(NamedTuple):
    # Empty for the rows without a term.
    name: str
    lines: list[Line]
    totals: Totals


class Overview(NamedTuple):
    # The earliest first.
    terms: list[TermLines]
    totals: Totals
    # Imported rows that the student has removed or replaced.
    removed: list[Taken]
    has_imported: bool
    # The registrar's points are not out of 4, so typed grades are not averaged with them.
    other_scale: bool

    @property
    def lines(self) -> list[Line]:
        return [line for term in self.terms for line in term.lines]


def overview(person_id: int) -> Overview:
    """Show it to nobody but that person."""
    theirs = Taken.objects.filter(person=person_id).select_related("listing", "term", "course")
    every = sorted(theirs.only(*_SHOWN), key=_order)
    rows = [row for row in every if not row.removed]
    other_scale = any((row.points or 0) > TOP_POINTS for row in rows)
    rivals = _rivals(rows)
    attempts = [_attempt(row, other_scale, rivals[row.course_id]) for row in rows]
    outcomes = arithmetic.outcomes(attempts)
    terms = []
    for term, its in groupby(map(Line, rows, attempts, outcomes), lambda line: line.taken.term):
        lines = list(its)
        totals = arithmetic.totals(line.outcome for line in lines)
        terms.append(TermLines(str(term or ""), lines, totals))
    removed = [row for row in every if row.removed]
    has_imported = any(row.imported for row in every)
    return Overview(terms, arithmetic.totals(outcomes), removed, has_imported, other_scale)


def _rivals(rows: list[Taken]) -> defaultdict[int | None, set[int]]:
    """Either course's entry may say that credit is not given for both, under any of its codes."""
    rivals: defaultdict[int | None, set[int]] = defaultdict(set)
    if naming := [row.course.pk for row in rows if row.course and row.course.exclusions]:
        named = Listing.objects.current().filter(key=OuterRef("key")).values("course")
        said = Mention.objects.filter(course__in=Among(naming), role=Mention.Role.EXCLUSION)
        for one, other in said.values_list("course", Subquery(named)):
            rivals[one].add(other)
            rivals[other].add(one)
    return rivals


def _attempt(row: Taken, other_scale: bool, rivals: set[int]) -> Attempt:
    points = row.points
    if other_scale and not row.imported and (points or 0) <= TOP_POINTS:
        points = None
    if not (course := row.course):
        return Attempt(None, row.term_id, row.credits, row.grade)
    credits = course.least_credits if row.credits is None else row.credits
    repeats = course.repeatable, course.repeat_limit
    return Attempt(row.course_id, row.term_id, credits, row.grade, points, *repeats, rivals)


def _order(row: Taken) -> tuple[int, str, str, int]:
    rank = row.term.rank if row.term else -1
    return rank, str(row.term or ""), str(row.listing or row.title), row.pk
