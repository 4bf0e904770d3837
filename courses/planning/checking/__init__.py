"""What is wrong with a plan. Only `facts.load` and `calendar.campus` read the database."""

from courses.planning.checking import calendar, facts, offering
from courses.planning.checking.checker import Checker, check
from courses.planning.checking.drafts import Draft, Held, Placement
from courses.planning.checking.facts import Facts
from courses.planning.checking.findings import Finding, Kind
from courses.planning.checking.offering import Offered, offered

__all__ = [
    "Checker",
    "Draft",
    "Facts",
    "Finding",
    "Held",
    "Kind",
    "Offered",
    "Placement",
    "calendar",
    "check",
    "facts",
    "offered",
    "offering",
]
