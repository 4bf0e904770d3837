"""Clash-free alternatives for the courses that are switched on."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from courses.catalogue.models.offerings import DAYS
from courses.planning.schedule.clashes import DAY, Clash, Time
from courses.planning.schedule.components import ALONE, Option, ways_to_take
from courses.planning.schedule.solving import Solver, TooHard, Ways
from courses.planning.schedule.weeks import Class, Entry, Week
from recommender.errors import Refused

MAX_ACTIVE = 12
SHOWN = 12
_ONE_DAY = (1 << DAY) - 1


class Wishes(NamedTuple):
    """All but `order` rule sections out, except for locked ones. Times are minutes."""

    after: int = 0
    before: int = DAY
    free: str = ""
    only_open: bool = False
    # "days" or "gaps": which to have fewest of.
    order: str = "days"

    def allow(self, option: Option) -> bool:
        return not (self.only_open and option.full) and all(
            self.after <= each.start <= each.end <= self.before
            and not set(each.days) & set(self.free)
            for each in option.times
        )


class Alternative(NamedTuple):
    classes: list[Class]
    days: int
    # Minutes between classes, over the week.
    gaps: int


@dataclass
class Outcome:
    alternatives: list[Alternative] = field(default_factory=list)
    # Without any: the courses that cannot go together, and a sentence about them.
    blocking: list[Entry] = field(default_factory=list)
    reason: str = ""
    # Those that have no section in the term.
    left_out: list[Entry] = field(default_factory=list)


def generate(week: Week, wishes: Wishes) -> Outcome:
    """The best first. Sections that may clash, for want of dates, are never put together."""
    entries = [entry for entry in week.active if ways_to_take(entry.options)]
    if len(entries) > MAX_ACTIVE:
        raise Refused(_("Switch on at most %s courses to get alternatives.") % MAX_ACTIVE)
    outcome = Outcome(left_out=[entry for entry in week.active if entry not in entries])
    if not entries:
        return outcome
    problem = _Problem(entries, wishes)
    try:
        outcome.alternatives = problem.solve()
    except TooHard:
        outcome.reason = _("No week was found in time. Lock a section, or switch a course off.")
        return outcome
    if not outcome.alternatives:
        outcome.blocking, outcome.reason = _explain(problem)
    return outcome


class _Problem:
    def __init__(
        self, entries: list[Entry], wishes: Wishes, locks: bool = True, avoid: Clash = Clash.MAYBE
    ) -> None:
        self.wishes, self.locks = wishes, locks
        self.classes: list[Class] = []
        self.ways = {entry: self._ways(entry) for entry in entries}
        self.solver = Solver([each.option.times for each in self.classes], avoid)
        self._minutes = [_minutes_of(each.option.times) for each in self.classes]

    def solve(self) -> list[Alternative]:
        ways = list(self.ways.values())
        # An independent study has no hours, but is no way to get a lecture off one's week.
        odd = [ALONE in option.roles and option not in e.chosen for e, option in self.classes]
        full = [each.option.full for each in self.classes]

        def cost(taken: tuple[int, ...]) -> tuple[int, ...]:
            days, gaps = self._shape(taken)
            shape = (gaps, days) if self.wishes.order == "gaps" else (days, gaps)
            return sum(map(odd.__getitem__, taken)), *shape, sum(map(full.__getitem__, taken))

        found = self.solver.best(ways, cost, SHOWN) or filter(None, [self.solver.any(ways)])
        return [
            Alternative([self.classes[n] for n in sorted(taken)], *self._shape(taken))
            for taken in found
        ]

    def blocking(self) -> list[Entry]:
        """Courses that cannot go together: as few as the work allows, or none if all can."""
        blocking: list[Entry] = []
        with suppress(TooHard):
            for spared in (None, *self.ways):
                fewer = [entry for entry in blocking or self.ways if entry is not spared]
                if self.solver.any([self.ways[entry] for entry in fewer]) is None:
                    blocking = fewer
                elif not blocking:
                    break
        return blocking

    def _ways(self, entry: Entry) -> Ways:
        locked = [each for each in entry.locked if self.locks and not each.cancelled]
        bits: dict[Option, int] = {}
        seen = set()
        # Of sections that meet alike, one stands for all: the student's own, or an open one.
        for each in sorted(entry.options, key=lambda o: (o not in entry.chosen, o.full)):
            free = self.wishes.allow(each) and not any(map(each.rivals, locked))
            alike = (each.roles, each.part, frozenset(each.times))
            if (each in locked or free) and not each.cancelled and alike not in seen:
                seen.add(alike)
                bits[each] = 1 << len(self.classes)
                self.classes.append(Class(entry, each))
        ways = (
            [sum(bits.get(each, 0) for each in component.options) for component in way]
            for way in ways_to_take(entry.options)
        )
        return [way for way in ways if all(way)]

    def _shape(self, taken: tuple[int, ...]) -> tuple[int, int]:
        busy = days = gaps = 0
        for number in taken:
            busy |= self._minutes[number]
        while busy:
            if day := busy & _ONE_DAY:
                days += 1
                gaps += day.bit_length() - (day & -day).bit_length() + 1 - day.bit_count()
            busy >>= DAY
        return days, gaps


def _minutes_of(times: Sequence[Time]) -> int:
    """A bit for each minute of the week."""
    bits = 0
    for each in times:
        for day in each.days:
            bits |= ((1 << each.end) - (1 << each.start)) << DAYS.index(day) * DAY
    return bits


def _explain(problem: _Problem) -> tuple[list[Entry], str]:
    """Blames the timetable before missing dates, those before locks, and locks before wishes."""
    entries, anything = list(problem.ways), Wishes()
    causes = (
        (False, Clash.YES, _("%s: every choice of sections clashes. Switch a course off.")),
        (False, Clash.MAYBE, _("%s: these may clash. Give dates under “Export and share”.")),
        (True, Clash.MAYBE, _("%s: these clash with the sections that you locked. Unlock one.")),
    )
    message = _("%s: no clash-free choice of sections meets your preferences. Loosen one.")
    for locks, avoid, cause in causes:
        if blocking := _Problem(entries, anything, locks, avoid).blocking():
            message = cause
            break
    else:
        blocking = problem.blocking() or entries
    return blocking, message % get_text_list([entry.key for entry in blocking], _("and"))
