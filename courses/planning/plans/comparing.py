"""Plans side by side, and one plan under other programs."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from courses.planning.plans.board import Board, Card, Column
from courses.planning.plans.models import Plan
from courses.planning.plans.sheets import Sheet, with_ticks
from courses.planning.programs import declared
from courses.planning.programs.models import Program
from courses.planning.programs.pieces import Piece
from courses.planning.programs.progress import Audit
from courses.records.overview import overview

MAX_COMPARED = 4


class Cell(NamedTuple):
    # None if the plan does not have the term.
    column: Column | None
    # Each with whether some other plan lacks it in this term.
    cards: list[tuple[Card, bool]]


class Comparison(NamedTuple):
    plans: list[tuple[Sheet, Board]]
    terms: list[tuple[str, list[Cell]]]


class Switch(NamedTuple):
    """What the courses of a record and a plan are worth under other programs."""

    audit: Audit
    carried: list[Piece]
    # They would count toward total credits at most.
    spare: list[Piece]


def side_by_side(plans: Sequence[Plan]) -> Comparison:
    """Of one student."""
    record = overview(plans[0].person_id)
    sheets = [Sheet(plan, record) for plan in plans]
    boards = [Board(sheet) for sheet in sheets]
    shared = Counter(
        each for sheet in sheets for each in {(row.course, row.rank) for row in sheet.rows}
    )
    by_term = [{column.term: column for column in board.columns} for board in boards]

    def cell(column: Column | None) -> Cell:
        cards = column.cards if column else []
        return Cell(column, [(c, shared[c.row.course, c.row.rank] < len(plans)) for c in cards])

    terms = sorted({term for its in by_term for term in its}, key=lambda term: term.rank)
    rows = [(term.name, [cell(its.get(term)) for its in by_term]) for term in terms]
    return Comparison(list(zip(sheets, boards, strict=True)), rows)


def switch(sheet: Sheet, programs: Sequence[Program]) -> Switch:
    audit = sheet.audit_for(with_ticks(programs, declared.of(sheet.plan.person_id)))
    toward = audit.toward()
    carried = [piece for piece, parts in toward if parts]
    return Switch(audit, carried, [piece for piece, parts in toward if not parts])
