"""Sets of courses. An audit asks about the few that a student holds, and never lists a set."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from courses.catalogue import codes
from courses.catalogue.models import Attribute, Course, Listing
from courses.catalogue.models.course import page_of
from courses.planning.programs.format.schema import CourseSet
from courses.planning.programs.format.values import alternatives, numbers_of
from recommender.sql import Among, compiled

_DIGITS = re.compile(r"\d{1,5}")


class Traits(NamedTuple):
    """What tells whether a course is in a set, and how it counts."""

    code: str = ""
    title: str = ""
    slug: str = ""
    least_credits: float | None = None
    repeatable: bool = False
    repeat_limit: float | None = None
    # Of the codes that mean this course today.
    keys: frozenset[str] = frozenset()
    # The subject and number of each of its codes. The number is -1 if it has none.
    places: frozenset[tuple[str, int]] = frozenset()
    attributes: frozenset[str] = frozenset()

    @property
    def url(self) -> str:
        return page_of(self.slug)


@dataclass(frozen=True)
class Description:
    """Courses that fit all that it gives. If it gives nothing, every course fits."""

    subjects: frozenset[str]
    numbers: tuple[int, int] | None
    attributes: frozenset[str]

    def fits(self, course: Traits) -> bool:
        if self.attributes and self.attributes.isdisjoint(course.attributes):
            return False
        if not (self.subjects or self.numbers):
            return True
        for subject, number in course.places:
            if (not self.subjects or subject in self.subjects) and (
                not self.numbers or self.numbers[0] <= number <= self.numbers[1]
            ):
                return True
        return False


@dataclass(frozen=True)
class Pool:
    """The courses that are named, described or in one of `within`, and not in `but`."""

    # As written, and as keys.
    named: tuple[str, ...] = ()
    keys: frozenset[str] = frozenset()
    described: Description | None = None
    within: tuple["Pool", ...] = ()
    but: tuple["Pool", ...] = ()

    def holds(self, course: Traits) -> bool:
        inside = (
            not self.keys.isdisjoint(course.keys)
            or (self.described is not None and self.described.fits(course))
            or (bool(self.within) and any(pool.holds(course) for pool in self.within))
        )
        return inside and not (self.but and any(pool.holds(course) for pool in self.but))

    def sources(self) -> Iterator["Pool"]:
        yield self
        for pool in self.within:
            yield from pool.sources()

    @property
    def subjects(self) -> set[str]:
        return {name for p in self.sources() if p.described for name in p.described.subjects}

    @property
    def boundless(self) -> bool:
        """Whether it takes courses of every subject and attribute."""
        described = (pool.described for pool in self.sources())
        return any(each and not (each.subjects or each.attributes) for each in described)


class Shelf:
    """Some courses, of which a pool that only names codes need not look at each."""

    def __init__(self, courses: Mapping[int, Traits]) -> None:
        self.courses = courses
        self.by_key = defaultdict(list)
        for place, (number, course) in enumerate(courses.items()):
            for key in course.keys:
                self.by_key[key].append((place, number))

    def within(self, pool: Pool) -> list[int]:
        """In the order in which they were given."""
        near: Iterable[int] = self.courses
        if not (pool.described or pool.within):
            named = {pair for key in pool.keys for pair in self.by_key.get(key, ())}
            near = (number for _place, number in sorted(named))
        return [number for number in near if pool.holds(self.courses[number])]


def naming(entries: Iterable[str]) -> Pool:
    named = tuple(code for entry in entries for code in alternatives(entry))
    return Pool(named, frozenset(map(codes.key_of, named)))


def pool_of(sets: list[CourseSet], but: list[CourseSet]) -> Pool:
    if len(sets) == 1 and not but:
        return _pool(sets[0])
    return Pool(within=tuple(map(_pool, sets)), but=tuple(map(_pool, but)))


def _pool(given: CourseSet) -> Pool:
    described = None
    if given.subject or given.level or given.attribute or not given.courses:
        described = Description(
            frozenset(codes.joined(subject, "").subject for subject in given.subject),
            numbers_of(given.level) if given.level else None,
            frozenset(map(folded, given.attribute)),
        )
    named = naming(given.courses)
    return Pool(named.named, named.keys, described, but=tuple(map(_pool, given.but)))


def folded(attribute: str) -> str:
    return " ".join(attribute.casefold().split())


def traits_of(course_ids: Iterable[int]) -> dict[int, Traits]:
    """In one query."""
    rows = defaultdict(list)
    for row in _traits(ids=list(course_ids)):
        rows[row[0]].append(row)
    return {
        pk: Traits._make(
            (
                *its[0][6:],
                frozenset(row[1] for row in its if row[2] is None),
                frozenset((row[3], _number(row[4])) for row in its),
                frozenset(folded(row[5]) for row in its if row[5]),
            )
        )
        for pk, its in rows.items()
    }


def _number(number: str) -> int:
    return int(digits[0]) if (digits := _DIGITS.search(number)) else -1


@compiled
def _traits(*, ids: list[int]) -> QuerySet[Any, Any]:
    facts = ("key", "title", "slug", "least_credits", "repeatable", "repeat_limit")
    return Listing.objects.filter(course__in=Among(ids)).values_list(
        "course", "key", "until", "subject", "number", "course__attributes__name",
        *(f"course__{name}" for name in facts),
    )  # fmt: skip


def members(pools: Iterable[Pool]) -> dict[int, Traits]:
    """Today's courses that are in any of these, found through indexes, in three queries.

    What only a boundless description takes in is left out: ask `holds` about such courses.
    """
    pools = list(pools)
    sources = [source for pool in pools for source in pool.sources()]
    described = [source.described for source in sources if source.described]
    keys = {key for source in sources for key in source.keys}
    subjects = {subject for pool in pools for subject in pool.subjects}
    names = {name for each in described if not each.subjects for name in each.attributes}
    attributes = [
        pk for pk, name in Attribute.objects.values_list("pk", "name") if folded(name) in names
    ]
    near = _near(keys=list(keys), subjects=list(subjects), attributes=attributes)
    shelf = Shelf(traits_of({pk for (pk,) in near}))
    found = {pk for pool in pools for pk in shelf.within(pool)}
    return {pk: shelf.courses[pk] for pk in sorted(found, key=lambda pk: shelf.courses[pk].code)}


@compiled
def _near(*, keys: list[str], subjects: list[str], attributes: list[int]) -> QuerySet[Any, Any]:
    marked = Course.attributes.through.objects.filter(attribute__in=Among(attributes))
    named = Q(key__in=Among(keys, text=True)) | Q(subject__in=Among(subjects, text=True))
    return (
        Listing.objects.current()
        .filter(named | Q(course__in=marked.values("course")))
        .values_list("course")
    )
