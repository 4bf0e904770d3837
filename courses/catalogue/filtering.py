"""Narrowing the catalogue, for browsing, search and advice alike.

Values are only ever compared, so these work inside `recommender.sql.compiled`.
"""

from collections.abc import Callable, Mapping
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from courses.catalogue import codes
from courses.catalogue.models import Course, GradeRow, Listing, Meeting, Section
from recommender.sql import Among, compiled

MOST_NAMED = 1000
FEW_MEETINGS = 200

_OF_THE_COURSE: dict[str, Callable[[Any], Q]] = {
    # As a range, or SQLite would go through a whole level rather than through one subject.
    "level": lambda level: Q(level__gte=level, level__lte=level),
    "credits": lambda credits: Q(least_credits__lte=credits, most_credits__gte=credits),
    "requirement": lambda name: Q(attributes__name=name),
    "rating": lambda least: Q(stars__gte=least),
    "workload": lambda most: Q(hours__lte=most),
}
# What makes a meeting unwelcome. `days` holds every set of days that is welcome.
_MISFITS: dict[str, Callable[[Any], Q]] = {
    "days": lambda days: ~Q(days__in=Among(days, text=True)),
    "after": lambda minute: Q(start__lt=minute),
    "before": lambda minute: Q(end__gt=minute),
}


def narrow(courses: QuerySet[Any], filters: Mapping[str, Any]) -> QuerySet[Any]:
    """`term` is an id, which days and times need, and `instructor` a list of ids."""
    courses = courses.filter(*(q(filters[n]) for n, q in _OF_THE_COURSE.items() if n in filters))
    taught = {"instructor__in": Among(filters["instructor"])} if "instructor" in filters else {}
    teaching = Section.instructors.through.objects.filter(**taught)
    if "term" not in filters:
        if not taught:
            return courses
        graded = GradeRow.objects.filter(**taught).values("listing__course")
        return courses.filter(
            Q(pk__in=teaching.values("section__listing__course")) | Q(pk__in=graded)
        )

    # Asked course by course, so that the database can stop once a page is full.
    wanted = Section.objects.filter(term=filters["term"], listing=OuterRef("pk"))
    if misfits := [q(filters[name]) for name, q in _MISFITS.items() if name in filters]:
        meetings = Meeting.objects.filter(section=OuterRef("pk"))
        fits = ~Exists(meetings.filter(Q(*misfits, _connector=Q.OR)))
        beside = Section.objects.filter(term=OuterRef("term"), listing=OuterRef("listing"))
        # A lecture that fits is no use if none of its labs does.
        stuck = beside.filter(~Exists(beside.filter(fits, type=OuterRef("type"))))
        timed = Exists(meetings.filter(start__isnull=False))
        wanted = wanted.filter(fits, timed, ~Exists(stuck.exclude(type=OuterRef("type"))))
    if taught:
        wanted = wanted.filter(pk__in=teaching.values("section"))
    return courses.filter(Exists(Listing.objects.filter(Exists(wanted), course=OuterRef("pk"))))


def quickened(filters: Mapping[str, Any]) -> dict[str, Any]:
    """The same filters. If few meetings suit them, only the courses of those need be tried."""
    timing = {name: filters[name] for name in _MISFITS if name in filters}
    suiting = _suiting(FEW_MEETINGS + 1, term=filters["term"], **timing) if timing else []
    if not timing or len(suiting) > FEW_MEETINGS:
        return dict(filters)
    return {**filters, "among": [pk for (pk,) in suiting]}


@compiled
def _suiting(most: int, *, term: int, **timing: Any) -> QuerySet[Any, Any]:
    timed = Meeting.objects.filter(section__term=term, start__isnull=False)
    suiting = timed.filter(*(~_MISFITS[name](value) for name, value in timing.items()))
    return suiting.values_list("section__listing__course")[:most]


def levels() -> list[int]:
    """Steps along an index, so the number of courses does not matter."""
    found = [-1]
    while rows := _next_level(after=found[-1]):
        found.append(rows[0][0])
    return found[1:]


@compiled
def _next_level(*, after: int) -> QuerySet[Any, Any]:
    return Course.objects.filter(level__gt=after).order_by("level").values_list("level")[:1]


def named(text: str) -> list[int]:
    """The ids of the courses whose code is, or starts with, what was typed, or ends in its number.

    Letters alone must be a whole subject or code, since “ma” may be the start of a word too.
    """
    key = codes.key_of(text[: codes.MAX_CODE])
    if not key or "\0" in key:
        return []
    how = "number" if key.isdigit() else "start" if any(map(str.isdigit, key)) else "subject"
    rows = _named(how, key=key, beyond=f"{key}zzzz", subject=" ".join(text.upper().split()))
    return list(dict.fromkeys(pk for _key, pk in sorted(rows)))[:MOST_NAMED]


@compiled
def _named(how: str, *, key: str, beyond: str, subject: str) -> QuerySet[Any, Any]:
    starting = Q(key__gte=key, key__lt=beyond)
    match = {
        "number": starting | Q(number=key),
        "start": starting,
        "subject": starting & (Q(subject=subject) | Q(key=key)),
    }
    return Listing.objects.current().filter(match[how]).values_list("key", "course")


def other_codes(course_ids: list[int]) -> dict[int, list[str]]:
    """The codes that these courses have beside their keys."""
    others: dict[int, list[str]] = {}
    for pk, code in _other_codes(ids=course_ids):
        others.setdefault(pk, []).append(code)
    return others


@compiled
def _other_codes(*, ids: list[int]) -> QuerySet[Any, Any]:
    main = Course.objects.filter(pk=OuterRef("course"), key=OuterRef("code"))
    listings = Listing.objects.current().filter(~Exists(main), course__in=Among(ids))
    return listings.order_by("key").values_list("course", "code")
