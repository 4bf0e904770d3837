"""A plan read together with its student's record, in a fixed number of queries."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast
from django.utils import timezone

from courses.planning.checking import Draft, Held, Placement, calendar, facts
from courses.planning.plans.models import Plan, Planned
from courses.planning.programs import declared, outline, pieces, progress
from courses.planning.programs.models import Program
from courses.records.entries import latest_rank
from courses.records.overview import Overview, overview
from recommender.sql import compiled


class Row(NamedTuple):
    """A `Planned`, with its course."""

    id: int
    course: int
    code: str
    rank: int
    credits: float
    fixed: bool
    suggested: bool
    waived: bool
    conditions: dict[str, str]


class Sheet:
    def __init__(self, plan: Plan, record: Overview | None = None) -> None:
        self.plan = plan
        self.record = record or overview(plan.person_id)
        today, past = timezone.localdate(), last_taken(self.record)
        # Only these can be planned: the others are over, or are in the record.
        self.terms = [t for t in plan.terms if t.rank > past and not calendar.is_over(t, today)]

        self.passed = pieces.held_in(self.record)
        self.earned = dict.fromkeys((each.course for each in self.passed), 0.0)
        for line in self.record.lines:
            if line.outcome.earned:
                self.earned[line.taken.course_id] += line.outcome.earned
        stored = _rows(plan=plan.pk)
        self.facts = facts.load({*filter(None, self.earned), *(row[1] for row in stored)})
        rows = [
            Row(
                pk, course, code, rank, self.facts[course].credits if credits is None else credits,
                bool(fixed), bool(suggested), bool(waived), json.loads(conditions),
            )
            for pk, course, code, rank, credits, fixed, suggested, waived, conditions in stored
        ]  # fmt: skip
        ahead = {term.rank for term in self.terms}
        self.rows = [row for row in rows if row.rank in ahead]
        # Their terms have passed, and the record does not have them. They count for nothing.
        self.overdue = [r for r in rows if r.rank not in ahead and r.course not in self.earned]

    @cached_property
    def draft(self) -> Draft:
        return self.draft_of(self.rows)

    def draft_of(self, rows: Sequence[Row]) -> Draft:
        settled: dict[int, set[str]] = defaultdict(set)
        for row in rows:
            settled[row.course].update(row.conditions)
        return Draft(
            self.terms,
            self.facts,
            [Held(course, credits) for course, credits in self.earned.items() if course],
            [Placement(row.course, row.rank, row.credits, row.fixed) for row in rows],
            dict(settled),
            {row.course for row in rows if row.waived},
            self.plan.max_credits,
            self.earned.get(None, 0),
            self._retakes(rows),
        )

    def _retakes(self, rows: Sequence[Row]) -> set[int]:
        planned = {row.course for row in rows}
        if not (again := [each for each in self.passed if each.course in planned]):
            return set()
        return set(pieces.to_retake([*map(outline.of, self.programs)], pieces.pieces_of(again)))

    @cached_property
    def chosen_programs(self) -> list[Program]:
        return [Program.from_db(None, declared.FIELDS, row) for row in _programs(plan=self.plan.pk)]

    @cached_property
    def programs(self) -> list[Program]:
        followed = declared.of(self.plan.person_id)
        return with_ticks(self.chosen_programs, followed) or followed

    @cached_property
    def audit(self) -> progress.Audit:
        return self.audit_for(self.programs)

    def audit_for(self, programs: Sequence[Program]) -> progress.Audit:
        planned = [pieces.Held(row.course, row.credits, done=False) for row in self.rows]
        return progress.audit(programs, [*self.passed, *planned])


def last_taken(record: Overview) -> int:
    """The rank of the record's latest term, or 0."""
    ranks = (term.rank for lines in record.terms if (term := lines.lines[0].taken.term))
    latest = latest_rank()
    return max((rank for rank in ranks if rank <= latest), default=0)


def with_ticks(programs: Iterable[Program], followed: Iterable[Program]) -> list[Program]:
    """What a student has ticked in a program that they follow holds in every plan."""
    theirs = {program.pk: program for program in followed}
    return [theirs.get(program.pk, program) for program in programs]


@compiled
def _rows(*, plan: int) -> QuerySet[Any, Any]:
    rows = Planned.objects.filter(plan=plan).order_by("rank", "listing__code")
    return rows.values_list(
        "pk", "listing__course", "listing__code", "rank", "credits", "fixed", "suggested", "waived",
        Cast("conditions", TextField()),
    )  # fmt: skip


@compiled
def _programs(*, plan: int) -> QuerySet[Any, Any]:
    chosen = Plan.programs.through.objects.filter(plan=plan).values("program")
    return (
        Program.objects.filter(pk__in=chosen, removed=False)
        .order_by("pk")
        .values_list(*declared.FIELDS)
    )
