"""What may be published of a course's grades. They leave the database in no other way.

A term's students are split into groups that are each safe to show: some instructors' own, and
all the rest. Every figure is a sum of whole groups, so no difference of figures is less than one.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from courses.catalogue import marks
from courses.catalogue.models import Course, GradeRow
from recommender import sql

SMALLEST_GROUP = 10
# Classmates know who left or only listened, so those hide nobody's grade.
UNGRADED = ("W", "AU")
REASONS = {
    "registrar": _("The registrar withheld the grades of some sections."),
    "small": _("Too few students, or all with one grade, to show without giving a grade away."),
    "instructors": _("Not every instructor is shown apart, as that would give a grade away."),
}

Counts = Mapping[str, int]


class Distribution(NamedTuple):
    label: str
    # The grades that the files have columns for, in the order of `marks.GRADES`.
    counts: dict[str, int]
    total: int
    # Of the grades that carry points, if there are any.
    gpa: float | None
    # Each is set if the figures are of only one.
    term: str | None = None
    instructor_id: int | None = None


class Withheld(NamedTuple):
    term: str
    reason: str

    @property
    def explanation(self) -> str:
        return str(REASONS[self.reason])


@dataclass(frozen=True)
class Published:
    # None if nothing may be shown.
    overall: Distribution | None = None
    # Newest first.
    terms: list[Distribution] = field(default_factory=list)
    # Those with most students first.
    instructors: list[Distribution] = field(default_factory=list)
    # One instructor in one term, under the instructor's name. Newest first.
    cells: list[Distribution] = field(default_factory=list)
    withheld: list[Withheld] = field(default_factory=list)


class Row(NamedTuple):
    listing: int
    term: str
    instructor_id: int | None
    instructor: str | None
    counts: Counts | None


def published(course: Course) -> Published:
    return published_for([course.pk])[course.pk]


def published_for(course_ids: Sequence[int]) -> dict[int, Published]:
    """For each of the ids, in one query."""
    rows: dict[int, list[Row]] = {pk: [] for pk in course_ids}
    for course, *row, counts in _stored(ids=list(course_ids)):
        rows[course].append(Row._make([*row, counts and json.loads(counts)]))
    return {pk: publish(theirs) for pk, theirs in rows.items()}


@sql.compiled
def _stored(*, ids: list[int]) -> QuerySet[Any, Any]:
    stored = GradeRow.objects.filter(listing__course__in=sql.Among(ids))
    return stored.order_by("-term__rank", "term__name", "instructor").values_list(
        "listing__course", "listing", "term__name", "instructor", "instructor__name", "counts"
    )


def refresh_gpa(course_ids: Sequence[int]) -> None:
    """Brings `Course.gpa` into line with what is published."""
    stored = dict(Course.objects.filter(pk__in=sql.Among(course_ids)).values_list("pk", "gpa"))
    now = {pk: p.overall and p.overall.gpa for pk, p in published_for(list(stored)).items()}
    sql.update(Course, "gpa", {pk: gpa for pk, gpa in now.items() if gpa != stored[pk]})


def publish(rows: Iterable[Row]) -> Published:
    """From one course's rows, the newest term's first."""
    by_term = defaultdict(list)
    for row in rows:
        by_term[row.term].append(row)
    terms, cells, withheld = [], [], []
    for term, theirs in by_term.items():
        if any(row.counts is None for row in theirs):
            withheld.append(Withheld(term, "registrar"))
        groups = _by_instructor(theirs)
        whole = _summed(groups.values())
        if _is_safe(whole):
            names = {row.instructor_id: row.instructor or "" for row in theirs}
            apart = _shown_apart(groups)
            terms.append(_distribution(term, [whole], term))
            cells += [_distribution(names[pk], [groups[pk]], term, pk) for pk in apart]
            if groups.keys() - {None, *apart}:
                withheld.append(Withheld(term, "instructors"))
        elif groups:
            withheld.append(Withheld(term, "small"))
    taught = defaultdict(list)
    for cell in cells:
        taught[cell.label, cell.instructor_id].append(cell.counts)
    instructors = [_distribution(name, parts, None, pk) for (name, pk), parts in taught.items()]
    instructors.sort(key=lambda each: (-each.total, each.label))
    overall = _distribution(str(_("All terms")), [t.counts for t in terms]) if terms else None
    return Published(overall, terms, instructors, cells, withheld)


def _by_instructor(rows: Iterable[Row]) -> dict[int | None, Counts]:
    """Counts that are repeated under another of the course's codes are the same students."""
    seen: Counter[object] = Counter()
    sections: dict[int | None, dict[object, Counts]] = defaultdict(dict)
    for row in rows:
        if row.counts and (given := frozenset(pair for pair in row.counts.items() if pair[1])):
            # Under one code, two sections with the same counts are two sections.
            seen[place := (row.listing, row.instructor_id, given)] += 1
            sections[row.instructor_id][given, seen[place]] = row.counts
    return {pk: _summed(theirs.values()) for pk, theirs in sections.items()}


def _shown_apart(groups: Mapping[int | None, Counts]) -> list[int]:
    """The rest follows from the term's total. If it is not safe, the smallest group joins it."""
    safe = [pk for pk, counts in groups.items() if pk is not None and _is_safe(counts)]
    safe.sort(key=lambda pk: (-sum(groups[pk].values()), pk))
    rest = _summed(counts for pk, counts in groups.items() if pk not in safe)
    return safe[:-1] if rest and not _is_safe(rest) else safe


def _is_safe(counts: Counts) -> bool:
    graded = [count for grade, count in counts.items() if count and grade not in UNGRADED]
    return len(graded) > 1 and sum(graded) >= SMALLEST_GROUP


def _summed(parts: Iterable[Counts]) -> dict[str, int]:
    total: dict[str, int] = {}
    for counts in parts:
        for grade, count in counts.items():
            total[grade] = total.get(grade, 0) + count
    return {grade: total[grade] for grade in marks.GRADES if grade in total}


def _distribution(
    label: str, parts: Iterable[Counts], term: str | None = None, instructor_id: int | None = None
) -> Distribution:
    counts = _summed(parts)
    graded = sum(counts.get(grade, 0) for grade in marks.POINTS)
    points = sum(counts.get(grade, 0) * worth for grade, worth in marks.POINTS.items())
    gpa = round(points / graded, 2) if graded else None
    return Distribution(label, counts, sum(counts.values()), gpa, term, instructor_id)
