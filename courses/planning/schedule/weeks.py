"""A student's list for a term, with its chosen sections, credits and clashes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from typing import Any, NamedTuple

from django.db.models import QuerySet

from courses.catalogue.models import Term
from courses.catalogue.models.course import page_of
from courses.catalogue.timetable import sections_of
from courses.planning.schedule.clashes import Clash, worst
from courses.planning.schedule.components import Component, Option, components_of
from courses.planning.schedule.dating import Dates
from courses.planning.schedule.lists import list_of, picks_of
from courses.planning.schedule.models import Schedule
from recommender.sql import compiled

COLOURS = 8
_FACTS = ("pk", "key", "title", "slug", "least_credits", "most_credits")


@dataclass(eq=False)
class Entry:
    """A course on the list."""

    id: int
    key: str
    title: str
    slug: str
    least_credits: float | None
    most_credits: float | None
    colour: int
    active: bool = False
    options: list[Option] = field(default_factory=list)
    chosen: list[Option] = field(default_factory=list)
    locked: list[Option] = field(default_factory=list)

    def __str__(self) -> str:
        return self.key

    @property
    def url(self) -> str:
        return page_of(self.slug)

    @property
    def missing(self) -> list[Component]:
        """Those that could still be taken beside what is chosen."""
        chosen = [each for each in self.chosen if not each.cancelled]
        left = (o for o in self.options if not o.cancelled and not any(map(o.rivals, chosen)))
        return components_of(list(left))


class Class(NamedTuple):
    entry: Entry
    option: Option

    def __str__(self) -> str:
        return f"{self.entry.key} {self.option.name}"


class Collision(NamedTuple):
    one: Class
    other: Class
    certain: bool


@dataclass
class Week:
    term: Term | None
    schedule: Schedule
    dates: Dates
    entries: list[Entry]

    @cached_property
    def active(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.active]

    @cached_property
    def classes(self) -> list[Class]:
        """What the student would attend."""
        return [Class(e, each) for e in self.active for each in e.chosen if not each.cancelled]

    @cached_property
    def collisions(self) -> list[Collision]:
        return [
            Collision(one, other, verdict == Clash.YES)
            for one, other in combinations(self.classes, 2)
            if (verdict := worst(one.option.times, other.option.times))
        ]

    @property
    def credits(self) -> tuple[float, float]:
        """The least and the most, which differ if a course's credit varies."""
        return (
            sum(entry.least_credits or 0 for entry in self.active),
            sum(entry.most_credits or 0 for entry in self.active),
        )

    @property
    def undated(self) -> list[str]:
        """The parts of term, as in `part_key`, whose dates a calendar still needs."""
        times = (time for each in self.classes for time in each.option.times)
        return sorted({time.part or "" for time in times if not time.first})

    @property
    def parts_to_ask(self) -> dict[str, str]:
        """The names, by key, of the list's parts of term that the site has no dates for."""
        found = {
            (time.part or "", option.section.part_of_term)
            for entry in self.active
            for option in entry.options
            for slot, time in option.meetings
            if not (slot.start_date and slot.end_date) and time.part not in self.dates.official
        }
        return dict(sorted(found))


def week_of(person_id: int, term: Term | None) -> Week:
    schedule = Schedule.of(person_id, term)
    dates = Dates.of(schedule)
    entries: dict[int, Entry] = {}
    for active, pk, *facts in _listed(person=person_id, term=term and term.pk):
        entry = entries.setdefault(pk, Entry(pk, *facts, colour=len(entries) % COLOURS))  # type: ignore[misc]
        entry.active |= bool(active)
    if term and entries:
        picks = dict(_picks(person=person_id, term=term.pk))
        for pk, options in options_of(list(entries), term, dates).items():
            entry = entries[pk]
            entry.options = options
            entry.chosen = [each for each in options if each.ids & picks.keys()]
            entry.locked = [each for each in entry.chosen if any(map(picks.get, each.ids))]
    return Week(term, schedule, dates, list(entries.values()))


def options_of(course_ids: Sequence[int], term: Term, dates: Dates) -> dict[int, list[Option]]:
    found = sections_of(course_ids, term, dated=False)
    return {pk: [Option.of(each, dates) for each in theirs] for pk, theirs in found.items()}


@compiled
def _listed(*, person: int, term: int | None) -> QuerySet[Any, Any]:
    rows = list_of(person, term).order_by("pk")
    return rows.values_list("active", *(f"listing__course__{name}" for name in _FACTS))


@compiled
def _picks(*, person: int, term: int) -> QuerySet[Any, Any]:
    return picks_of(person, term).values_list("section", "locked")
