"""A checked plan as JSON. See `serializers.PlanSerializer`."""

from collections.abc import Iterable
from typing import Any

from courses.catalogue.terms import name_of
from courses.planning.checking import Finding
from courses.planning.plans.board import Board, Card
from courses.planning.plans.models import Plan
from courses.planning.plans.sheets import Sheet
from courses.planning.programs.progress import Audit
from courses.planning.programs.standing import Standing

_AS_STORED = ("id", "name", "main", "seasons", "max_credits", "version", "last_change")


def whole(plan: Plan) -> dict[str, Any]:
    sheet = Sheet(plan)
    board = Board(sheet)
    return {name: getattr(plan, name) for name in _AS_STORED} | {
        "first": name_of(plan.first),
        "last": name_of(plan.last),
        "programs": [program.pk for program in sheet.chosen_programs],
        "valid": not board.problems,
        "earned_credits": board.earned,
        "planned_credits": board.planned,
        "terms": [
            {
                "name": column.term.name,
                "credits": column.credits,
                "findings": _findings(column.findings),
                "courses": [*map(_course, column.cards)],
            }
            for column in board.columns
        ],
        "overdue": [*map(_course, board.overdue)],
        "progress": _progress(sheet.audit),
    }


def _progress(audit: Audit) -> dict[str, Any]:
    programs = [
        _standing(each.root) | {"id": each.program.pk, "name": each.program.title}
        for each in audit.programs
    ]
    return {"met": audit.met, "programs": programs}


def _standing(standing: Standing) -> dict[str, Any]:
    return {
        "name": standing.part.name,
        "unit": standing.part.unit,
        "state": standing.state,
        "need": standing.need,
        "done": standing.done,
        "planned": standing.planned,
        "courses": [piece.traits.code or piece.traits.title for piece in standing.pieces],
        "parts": [*map(_standing, standing.parts)],
    }


def _course(card: Card) -> dict[str, Any]:
    row = card.row
    return {
        "id": row.id,
        "code": row.code,
        "title": card.facts.title,
        "term": card.term,
        "credits": row.credits,
        "fixed": row.fixed,
        "suggested": row.suggested,
        "waived": row.waived,
        "conditions": card.conditions,
        "offered": card.offered,
        "findings": _findings(card.findings),
    }


def _findings(findings: Iterable[Finding]) -> list[dict[str, Any]]:
    names = ("kind", "blocks", "text", "conditions", "lacking")
    return [{name: getattr(finding, name) for name in names} for finding in findings]
