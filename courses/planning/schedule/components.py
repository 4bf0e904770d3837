"""Which of a course's sections a student needs together, as far as their types tell.

A type stands for roles: “Online Lecture” and “Lecture” are the same one, and “Laboratory +
Lecture” is two. Sections with the same roles are a component. A student takes one section from
each of several components that share no role, and leaves out none that would still go with those.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from django.utils.translation import gettext as _

from courses.catalogue.models import Section
from courses.catalogue.timetable import Offering, Slot
from courses.planning.schedule.clashes import Time, part_key
from courses.planning.schedule.dating import Dates

MAX_WAYS = 12
# The role of a section that is the whole course, such as an independent study.
ALONE = "alone"
_DELIVERY = re.compile(r"\b(?:online|remote|hybrid|in.person|on.campus|web|a?synchronous)\b")
# The first that a type starts with is its role. Any other type is a role of its own.
_ROLES = {
    "lecture": re.compile(r"$|lec|sem"),
    "lab": re.compile(r"lab"),
    "discussion": re.compile(r"dis|rec"),
    ALONE: re.compile(r"ind|intern|research|thesis|conference|study abroad|packaged"),
}


@dataclass(frozen=True, eq=False)
class Option:
    """A section, with the times that its meetings have for this student."""

    section: Offering
    # Without those that are arranged.
    meetings: tuple[tuple[Slot, Time], ...]
    times: tuple[Time, ...]
    roles: frozenset[str]

    @classmethod
    def of(cls, section: Offering, dates: Dates) -> "Option":
        timed = {slot: time for slot in section.meetings if (time := dates.time_of(section, slot))}
        return cls(section, tuple(timed.items()), tuple(timed.values()), _roles(section.type))

    @property
    def ids(self) -> set[int]:
        """One for each code that it is listed under."""
        return {each.id for each in (self.section, *self.section.also)}

    @property
    def name(self) -> str:
        return self.section.label or self.section.key

    @property
    def part(self) -> str:
        return part_key(self.section.part_of_term)

    @property
    def when(self) -> str:
        slots = self.section.meetings
        return "; ".join(dict.fromkeys(slot.when for slot in slots)) or _("Time to be arranged")

    @property
    def arranged(self) -> bool:
        """Whether some or all of it has no fixed time."""
        return not self.times or any(slot.arranged for slot in self.section.meetings)

    @property
    def cancelled(self) -> bool:
        return self.section.status == Section.Status.CANCELLED

    @property
    def full(self) -> bool:
        """Under each of its codes. One whose seats are unknown is not."""
        shut = (Section.Status.CLOSED, Section.Status.WAITLIST)
        return all(
            each.status in shut or (not each.status and each.seats_left == 0)
            for each in (self.section, *self.section.also)
        )

    def rivals(self, other: "Option") -> bool:
        """Whether it is taken instead of the other, and not beside it."""
        return bool(self.roles & other.roles) or ALONE in self.roles | other.roles


class Component(NamedTuple):
    options: list[Option]

    @property
    def name(self) -> str:
        return " / ".join(sorted({each.section.type for each in self.options} - {""}))

    def rivals(self, other: "Component") -> bool:
        return self.options[0].rivals(other.options[0])


def components_of(options: Sequence[Option]) -> list[Component]:
    """Lectures first."""
    by_roles = defaultdict(list)
    for option in options:
        by_roles[option.roles].append(option)
    order = sorted(
        by_roles, key=lambda roles: (ALONE in roles, "lecture" not in roles, sorted(roles))
    )
    return [Component(by_roles[roles]) for roles in order]


def ways_to_take(options: Sequence[Option]) -> list[list[Component]]:
    """Each is a full set of components. Cancelled sections are in none."""
    running = components_of([each for each in options if not each.cancelled])
    found = {frozenset(map(id, way)): way for way in islice(_ways(running), MAX_WAYS)}
    return [run for way in found.values() if way for run in _runs(way)]


def _runs(way: list[Component]) -> list[list[Component]]:
    """If the whole course runs in each of several parts of term, a lab goes with its own part."""
    parts, *others = ({each.part for each in component.options} for component in way)
    if not others or any(theirs != parts for theirs in others):
        return [way]
    return [
        [Component([each for each in component.options if each.part == part]) for component in way]
        for part in sorted(parts)
    ]


def _ways(left: list[Component]) -> Iterator[list[Component]]:
    if not left:
        yield []
    # A full set holds the first, or something that rules it out.
    for one in [each for each in left if each.rivals(left[0])]:
        for rest in _ways([each for each in left if not each.rivals(one)]):
            yield [one, *rest]


@lru_cache(maxsize=1024)
def _roles(kind: str) -> frozenset[str]:
    names = (_DELIVERY.sub("", name).strip(" -/()") for name in kind.casefold().split(" + "))
    roles = {next((r for r, form in _ROLES.items() if form.match(name)), name) for name in names}
    return frozenset(roles - {ALONE} or roles)
