"""What checking needs to know about courses, read in a fixed number of queries."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast
from django.utils import timezone

from courses.catalogue.codes import key_of
from courses.catalogue.models import Course, GradeRow, Listing, Section, Term
from courses.catalogue.prerequisites.rules import Rule, leaves_of
from courses.catalogue.terms import rank_on
from recommender.sql import Among, compiled

# A run longer ago than this says little about coming terms.
_RECENT_YEARS = 4


@dataclass(slots=True)
class Facts:
    id: int
    code: str
    title: str = ""
    slug: str = ""
    # Both are None if the catalogue does not say.
    least_credits: float | None = None
    most_credits: float | None = None
    repeatable: bool = False
    repeat_limit: float | None = None
    retired: bool = False
    rule: Rule | None = None
    # The `key_of` each of its codes, and of each code that cannot earn credit beside it.
    keys: frozenset[str] = frozenset()
    exclusions: frozenset[str] = frozenset()
    # The course that each key in `rule` stands for. One that the catalogue lacks is not here.
    requires: Mapping[str, int] = field(default_factory=dict)
    # The catalogue's words on when it runs, and the seasons that they name.
    offered: str = ""
    seasons: tuple[str, ...] = ()
    # Ranks of recent and coming terms: those in which it has sections or grades, and those whose
    # timetable has its subject.
    ran: frozenset[int] = frozenset()
    timetabled: frozenset[int] = frozenset()

    @property
    def credits(self) -> float:
        """What it is planned for, unless the student chooses."""
        return self.least_credits or 0

    def allows(self, credits: float) -> bool:
        if self.least_credits is None or self.most_credits is None:
            return True
        return self.least_credits <= credits <= self.most_credits


def load(course_ids: Iterable[int]) -> dict[int, Facts]:
    """Ids that are no course's are left out."""
    ids = list(course_ids)
    rows = _courses(ids=ids)
    rules = {row[0]: _read(row[-3] or "null") for row in rows}
    named = dict(_current(keys=list({key for _rule, keys in rules.values() for key in keys})))
    keys = _grouped(_keys(ids=ids))
    now = rank_on(timezone.localdate())
    runs = [*_sectioned(ids=ids), *_graded(ids=ids)]
    ran = _grouped(run for run in runs if run[1] >= now - 100 * _RECENT_YEARS)
    subjects, a_year_ago = list({row[-4] for row in rows}), now - 100
    timetabled = _grouped(_timetabled(subjects=subjects, since=a_year_ago))
    found = {}
    for pk, code, title, slug, least, most, again, limit, retired, words, subject, *stored in rows:
        rule, needed = rules[pk]
        found[pk] = Facts(
            pk, code, title, slug, least, most, bool(again), limit, bool(retired), rule,
            keys=frozenset(keys[pk]),
            exclusions=frozenset(map(key_of, _listed(stored[1]))),
            requires={key: named[key] for key in needed if key in named},
            offered=words,
            seasons=_listed(stored[2]),
            ran=frozenset(ran[pk]),
            timetabled=frozenset(timetabled[subject]),
        )  # fmt: skip
    return found


def required_codes(rule: Rule | None) -> Iterator[str]:
    """The courses that a rule asks for, without those that its checks and advice mention."""
    for leaf in leaves_of(rule):
        if code := leaf if isinstance(leaf, str) else leaf.get("concurrent"):
            yield code


@lru_cache(maxsize=8192)
def _read(stored: str) -> tuple[Rule | None, tuple[str, ...]]:
    rule = json.loads(stored)
    return rule, tuple(map(key_of, required_codes(rule)))


@lru_cache(maxsize=2048)
def _listed(stored: str) -> tuple[str, ...]:
    return tuple(json.loads(stored))


def _grouped(pairs: Iterable[tuple[Any, ...]]) -> dict[Any, list[Any]]:
    groups = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return groups


@compiled
def _courses(*, ids: list[int]) -> QuerySet[Any, Any]:
    stored = [Cast(name, TextField()) for name in ("prerequisites", "exclusions", "seasons")]
    return Course.objects.filter(pk__in=Among(ids)).values_list(
        "pk", "key", "title", "slug", "least_credits", "most_credits", "repeatable",
        "repeat_limit", "retired", "offered", "subject", *stored,
    )  # fmt: skip


@compiled
def _keys(*, ids: list[int]) -> QuerySet[Any, Any]:
    return Listing.objects.current().filter(course__in=Among(ids)).values_list("course", "key")


@compiled
def _current(*, keys: list[str]) -> QuerySet[Any, Any]:
    listings = Listing.objects.current().filter(key__in=Among(keys, text=True))
    return listings.values_list("key", "course")


@compiled
def _sectioned(*, ids: list[int]) -> QuerySet[Any, Any]:
    held = Section.objects.exclude(status=Section.Status.CANCELLED)
    theirs = held.filter(listing__course__in=Among(ids))
    return theirs.values_list("listing__course", "term__rank").distinct()


@compiled
def _graded(*, ids: list[int]) -> QuerySet[Any, Any]:
    theirs = GradeRow.objects.filter(listing__course__in=Among(ids))
    return theirs.values_list("listing__course", "term__rank").distinct()


@compiled
def _timetabled(*, subjects: list[str], since: int) -> QuerySet[Any, Any]:
    recent = Term.objects.filter(rank__gte=since).values("pk")
    courses = Course.objects.filter(subject__in=Among(subjects, text=True)).values("pk")
    listings = Listing.objects.filter(course__in=courses).values("pk")
    sections = Section.objects.filter(listing__in=listings, term__in=recent)
    return sections.values_list("listing__subject", "term__rank").distinct()
