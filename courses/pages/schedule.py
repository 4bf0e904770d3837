"""When a course runs, in brief: sections that meet alike make one line."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from django.db.models import Count, QuerySet
from django.utils import timezone
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from courses.catalogue import terms
from courses.catalogue.models import Course, Listing, Section
from courses.catalogue.models.offerings import DAYS
from courses.catalogue.timetable import Slot
from recommender.errors import Unknown
from recommender.sql import compiled

MOST_LINES, MOST_TEACHERS = 4, 5

# Days, start and end.
Time = tuple[str, int | None, int | None]


class Offered(NamedTuple):
    id: int
    name: str
    rank: int


class Line(NamedTuple):
    type: str
    when: str
    # How many sections and seats, in words.
    size: str


class Brief(NamedTuple):
    term: str
    lines: list[Line]
    # Whether sections meet at other times too.
    more: bool
    teachers: list[tuple[int, str]]


@dataclass
class _Alike:
    by_listing: Counter[int] = field(default_factory=Counter)
    seats: list[tuple[int | None, int | None]] = field(default_factory=list)


def terms_of(course: Course) -> list[Offered]:
    """Those with sections, newest first."""
    return [Offered(*row) for row in _terms(course=course.pk)]


def pick(offered: list[Offered], text: str = "") -> Offered | None:
    """The term that `text` names, and otherwise the one that students are choosing for."""
    if not text:
        ranks = [term.rank for term in offered]
        return offered[terms.being_chosen(ranks, timezone.localdate())] if offered else None
    name = terms.parse(text).name
    if found := next((term for term in offered if term.name == name), None):
        return found
    raise Unknown(_("This course has no sections in “%(term)s”.") % {"term": text})


def brief(course: Course, term: Offered) -> Brief:
    sections: dict[tuple[Any, ...], dict[Time, None]] = defaultdict(dict)
    for row in _meetings(course=course.pk, term=term.id):
        sections[row[:5]][row[5] or "", row[6], row[7]] = None
    groups: dict[tuple[str, tuple[Time, ...]], _Alike] = defaultdict(_Alike)
    for (_pk, listing, kind, seats, enrolled), times in sections.items():
        alike = groups[kind, tuple(times)]
        alike.by_listing[listing] += 1
        alike.seats.append((seats, enrolled))
    # A few lectures say more about a course than its many labs.
    of_type = Counter(kind for kind, _times in groups)
    order = sorted(groups, key=lambda key: (of_type[key[0]], key[0], _in_week(key[1][0])))
    lines = [
        Line(kind, "\n".join(map(when, times)), _size(groups[kind, times]))
        for kind, times in order[:MOST_LINES]
    ]
    teachers = [(pk, name) for pk, name, _count in _teachers(course=course.pk, term=term.id)]
    return Brief(term.name, lines, len(order) > MOST_LINES, teachers)


def when(time: Time) -> str:
    return _worded(time, get_language())


@lru_cache(maxsize=4096)
def _worded(time: Time, language: str) -> str:
    """A campus has few distinct times, and wording one costs as much as a query."""
    return Slot("", *time, "", None, None, ()).when


def seats_in_words(seats: int | None, enrolled: int | None) -> str:
    if seats is None:
        return ""
    if enrolled is None:
        return ngettext("%d seat", "%d seats", seats) % seats
    return _("%(left)d of %(seats)d seats left") % {
        "left": max(seats - enrolled, 0),
        "seats": seats,
    }


def _in_week(time: Time) -> tuple[int, int]:
    days, start, _end = time
    return DAYS.index(days[0]) if days else len(DAYS), start or 0


def _size(alike: _Alike) -> str:
    # A cross-listed class has a section under each code, and each has its own seats.
    count = max(alike.by_listing.values())
    words = [ngettext("%d section", "%d sections", count) % count] if count > 1 else []
    seats = [each for each, _enrolled in alike.seats if each is not None]
    # One section's excess takes no seat from another.
    taken = [min(pair) for pair in alike.seats if None not in pair]  # type: ignore[type-var]
    if len(seats) == len(alike.seats):
        enrolled = sum(filter(None, taken)) if len(taken) == len(seats) else None
        words.append(seats_in_words(sum(seats), enrolled))
    return " · ".join(words)


def _running(course: int, term: int) -> QuerySet[Section]:
    # As a subquery, or SQLite would go through all the sections of the term.
    sections = Section.objects.filter(listing__in=Listing.objects.filter(course=course), term=term)
    return sections.exclude(status=Section.Status.CANCELLED)


@compiled
def _terms(*, course: int) -> QuerySet[Any, Any]:
    sections = Section.objects.filter(listing__course=course).order_by("-term__rank", "term__name")
    return sections.values_list("term", "term__name", "term__rank").distinct()


@compiled
def _meetings(*, course: int, term: int) -> QuerySet[Any, Any]:
    times = ("meetings__days", "meetings__start", "meetings__end")
    sections = _running(course, term).order_by("meetings__pk")
    return sections.values_list("pk", "listing", "type", "seats", "enrolled", *times)


@compiled
def _teachers(*, course: int, term: int) -> QuerySet[Any, Any]:
    links = Section.instructors.through.objects.filter(section__in=_running(course, term))
    counted = links.values_list("instructor", "instructor__name").annotate(count=Count("pk"))
    return counted.order_by("-count", "instructor__name")[: MOST_TEACHERS + 1]
