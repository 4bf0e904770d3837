"""Semesters around today, so that the demo is current whenever it is generated."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from typing import Any, NamedTuple

COLUMNS = ("term", "start_date", "end_date", "part_of_term", "holidays")
WEEKS, PAST_TERMS = 16, 8
# A semester starts on the first Monday from this month and day.
STARTS = {"spring": (1, 15), "fall": (8, 22)}
# The first and the last day of each break, counted from that Monday.
BREAKS = {"spring": ((56, 60),), "fall": ((49, 50), (93, 95))}


class Semester(NamedTuple):
    year: int
    season: str

    def __str__(self) -> str:
        return f"{self.season.title()} {self.year}"

    def plus(self, terms: int) -> "Semester":
        year, half = divmod(2 * self.year + (self.season == "fall") + terms, 2)
        return Semester(year, "fall" if half else "spring")

    def day(self, number: int) -> date:
        earliest = date(self.year, *STARTS[self.season])
        return earliest + timedelta(days=-earliest.weekday() % 7 + number)

    def friday_of(self, week: int) -> date:
        return self.day(7 * week - 3)

    def past(self) -> list["Semester"]:
        return [self.plus(-ago) for ago in range(PAST_TERMS, 0, -1)]

    def terms_done_in(self, year: Any) -> Any:
        """By a student who is now in that year, counted from 0. Everyone starts in a fall."""
        return 2 * year + (self.season == "spring")


def semester_on(today: date) -> Semester:
    """The one that is running, or else the next to start."""
    coming = (Semester(today.year, "spring").plus(terms) for terms in range(3))
    return next(each for each in coming if today <= each.friday_of(WEEKS))


def rows(now: Semester) -> Iterator[Sequence[Any]]:
    for term in (*now.past(), now, now.plus(1)):
        breaks = "; ".join(f"{term.day(one)}..{term.day(end)}" for one, end in BREAKS[term.season])
        yield str(term), term.day(0), term.friday_of(WEEKS), "", breaks
        yield str(term), term.day(0), term.friday_of(WEEKS // 2), "A", ""
        yield str(term), term.day(7 * WEEKS // 2), term.friday_of(WEEKS), "B", ""
