"""A term's sections as light objects, for pages and for planning a week."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date, time
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils.dates import WEEKDAYS_ABBR
from django.utils.formats import time_format
from django.utils.translation import gettext as _

from courses.catalogue.models import Listing, Meeting, Section, Term, TermPart
from courses.catalogue.models.offerings import DAYS
from recommender.sql import Among, compiled


class Teacher(NamedTuple):
    id: int
    name: str


class Slot(NamedTuple):
    """A meeting. Its dates are its own, or else those of its part of term, or else the term's."""

    type: str
    # Letters of `DAYS`, and minutes after midnight.
    days: str
    start: int | None
    end: int | None
    room: str
    start_date: date | None
    end_date: date | None
    holidays: tuple[date, ...]

    @property
    def arranged(self) -> bool:
        return not self.days or self.start is None or self.end is None

    @property
    def when(self) -> str:
        """Such as “Mon, Wed 9:00 AM – 9:50 AM”."""
        hours = " – ".join(format_time(at) for at in (self.start, self.end) if at is not None)
        if not self.days and not hours:
            return _("Time to be arranged")
        return f"{format_days(self.days)} {hours or _('(time to be arranged)')}".strip()


@dataclass(frozen=True)
class Offering:
    """A section. One that is cross-listed is here once, with the id that it has under each code."""

    id: int
    key: str
    code: str
    label: str
    type: str
    part_of_term: str
    seats: int | None
    enrolled: int | None
    # A `Section.Status`, or empty if unknown.
    status: str
    meetings: tuple[Slot, ...]
    instructors: tuple[Teacher, ...]
    # The same class under the course's other codes. Each has its own key and seats.
    also: tuple["Offering", ...] = ()

    @property
    def seats_left(self) -> int | None:
        if self.seats is None or self.enrolled is None:
            return None
        return max(self.seats - self.enrolled, 0)


def format_days(days: str) -> str:
    return ", ".join(str(WEEKDAYS_ABBR[DAYS.index(day)]) for day in days)


def format_time(minutes: int) -> str:
    return time_format(time(*divmod(minutes % (24 * 60), 60)), "g:i A")


def sections_of(
    course_ids: Sequence[int], term: Term | int, dated: bool = True
) -> dict[int, list[Offering]]:
    """For each of the ids, its sections in the order of their labels. It takes four queries.

    Unless `dated`, a meeting has only dates of its own, and no holidays.
    """
    rows = _sections(ids=list(course_ids), term=term if isinstance(term, int) else term.pk)
    parts = TermPart.objects.filter(term=term) if dated else ()
    meetings = _meetings({row[2]: row[7] for row in rows}, parts)
    teachers = _teachers([row[2] for row in rows])
    found: dict[int, list[Offering]] = {pk: [] for pk in course_ids}
    # Those under the main code come first, and so stand for the others.
    for row in sorted(rows, key=lambda row: (row[1] != row[4], row[4], row[3])):
        facts: list[Any] = [*row[2:], tuple(meetings[row[2]]), tuple(teachers[row[2]])]
        found[row[0]].append(Offering(*facts))
    return {pk: _once_each(theirs) for pk, theirs in found.items()}


@compiled
def _sections(*, ids: list[int], term: int) -> QuerySet[Any, Any]:
    # As a join, it would be read by walking all of the term's sections.
    listings = Listing.objects.filter(course__in=Among(ids)).values("pk")
    return Section.objects.filter(term=term, listing__in=listings).values_list(
        "listing__course", "listing__course__key", "pk", "key", "listing__code", "label",
        "type", "part_of_term", "seats", "enrolled", "status",
    )  # fmt: skip


def _meetings(part_of: dict[int, str], calendar: Iterable[TermPart]) -> dict[int, list[Slot]]:
    parts = {part.name.casefold(): part for part in calendar}
    days_off = {name: set(map(date.fromisoformat, part.holidays)) for name, part in parts.items()}
    meetings = defaultdict(list)
    for section, *fields, first, last in _slots(ids=list(part_of)):
        name = part_of[section].casefold()
        if part := parts.get(name) or parts.get(""):
            first, last = first or part.start, last or part.end
        holidays = tuple(sorted(days_off.get("", set()) | days_off.get(name, set())))
        meetings[section].append(Slot._make([*fields, first, last, holidays]))
    return meetings


@compiled
def _slots(*, ids: list[int]) -> QuerySet[Any, Any]:
    stored = Meeting.objects.filter(section__in=Among(ids)).order_by("pk")
    return stored.values_list("section", *Slot._fields[:-1])


def _teachers(section_ids: list[int]) -> dict[int, list[Teacher]]:
    teachers = defaultdict(list)
    for section, pk, name in _teaching(ids=section_ids):
        teachers[section].append(Teacher(pk, name))
    return {pk: sorted(teachers[pk], key=lambda each: each.name) for pk in section_ids}


@compiled
def _teaching(*, ids: list[int]) -> QuerySet[Any, Any]:
    links = Section.instructors.through.objects.filter(section__in=Among(ids))
    return links.values_list("section", "instructor", "instructor__name")


def _once_each(offerings: list[Offering]) -> list[Offering]:
    """Sections under different codes are joined, first where their labels agree too."""
    classes = [[each] for each in offerings]
    if len({each.code for each in offerings}) > 1:
        for by_label in (True, False):
            classes = _joined(classes, by_label)
    merged = [replace(one, also=tuple(rest)) if rest else one for one, *rest in classes]
    return sorted(merged, key=lambda each: (each.label, each.key, each.code))


def _joined(classes: list[list[Offering]], by_label: bool) -> list[list[Offering]]:
    alike: dict[object, list[list[Offering]]] = defaultdict(list)
    for group in classes:
        one, codes = group[0], {each.code for each in group}
        timed = frozenset(slot._replace(type="") for slot in one.meetings if not slot.arranged)
        rivals = alike[timed, one.part_of_term, one.label if by_label or not timed else None]
        # Nobody teaches two classes at once, and no room holds two.
        in_one_room = any(slot.room for slot in timed)
        for other in rivals:
            ours, theirs = set(one.instructors), set(other[0].instructors)
            same = ours & theirs or in_one_room or (by_label and ours == theirs)
            if same and codes.isdisjoint(each.code for each in other):
                other.extend(group)
                break
        else:
            rivals.append(group)
    return [group for rivals in alike.values() for group in rivals]
