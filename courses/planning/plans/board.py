"""A checked plan by term, for pages and the API."""

from collections import defaultdict
from itertools import groupby
from typing import NamedTuple

from courses.catalogue.models.course import page_of
from courses.catalogue.prerequisites.rules import leaves_of
from courses.catalogue.terms import SEASONS, TermName, name_of
from courses.planning.checking import Checker, Facts, Finding, Kind, Offered, offered
from courses.planning.plans.sheets import Row, Sheet


class Card(NamedTuple):
    row: Row
    facts: Facts
    term: str
    offered: Offered
    findings: list[Finding]

    @property
    def url(self) -> str:
        return page_of(self.facts.slug)

    @property
    def to_check(self) -> tuple[str, ...]:
        """The conditions that stand between the student and the course."""
        return next((f.conditions for f in self.findings if f.kind == Kind.CONDITION), ())

    @property
    def conditions(self) -> dict[str, str]:
        """Every condition in its rule, with how it is settled, if it is."""
        return {words: self.row.conditions.get(words, "") for words in conditions_of(self.facts)}


class Column(NamedTuple):
    term: TermName
    credits: float
    cards: list[Card]
    # About the term as a whole.
    findings: list[Finding]


class Board:
    def __init__(self, sheet: Sheet) -> None:
        checker = Checker(sheet.draft)
        self.findings = checker.findings()
        about: dict[tuple[int, int | None], list[Finding]] = defaultdict(list)
        for finding in self.findings:
            # Two codes of one course can meet in a term when courses are merged.
            if finding not in (same := about[finding.term, finding.course]):
                same.append(finding)
        columns = {
            term.rank: Column(term, round(checker.load[term.rank], 3), [], about[term.rank, None])
            for term in sheet.terms
        }
        for row in sheet.rows:
            facts, column = sheet.facts[row.course], columns[row.rank]
            runs, found = offered(facts, column.term), about[row.rank, row.course]
            column.cards.append(Card(row, facts, column.term.name, runs, found))
        self.columns = list(columns.values())
        self.cards = [card for column in self.columns for card in column.cards]
        self.overdue = [
            Card(row, sheet.facts[row.course], name_of(row.rank), Offered.UNKNOWN, [])
            for row in sheet.overdue
        ]
        self.problems = sum(finding.blocks for finding in self.findings)
        self.to_check = [card for card in self.cards if card.to_check]
        self.earned = sheet.record.totals.credits
        # From the audit, in which a course that is planned twice earns once.
        self.planned = round(sum(each.credits for each in sheet.audit.pieces if not each.done), 3)

    @property
    def years(self) -> list[tuple[str, list[Column]]]:
        """Academic years, which begin in the fall."""
        return [
            (f"{year}–{(year + 1) % 100:02}", list(columns))
            for year, columns in groupby(
                self.columns, lambda column: (column.term.rank - SEASONS["fall"]) // 100
            )
        ]


def conditions_of(facts: Facts) -> list[str]:
    leaves = (leaf for leaf in leaves_of(facts.rule) if isinstance(leaf, dict))
    return [leaf["check"] for leaf in leaves if "check" in leaf]
