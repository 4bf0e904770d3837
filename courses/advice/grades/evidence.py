"""What the engine predicts grades from: pooled grades, a student's own, and facts about courses."""

from collections import Counter, defaultdict
from typing import Any

import numpy as np
from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet

from courses.catalogue import marks
from courses.catalogue.models import Course, Section
from courses.records.grading import TOP_POINTS
from courses.records.models import Taken
from recommender.builds.grades import Graded
from recommender.models import Signal
from recommender.sql import Among

# The rows of a build's `labels`.
LABELS = ("instructor", "term", "subject", "level")
# With more than this share of its grades above TOP_POINTS, the registrar uses another scale.
STRAYS = 0.1

_IMPORTED = Q(source=Taken.Source.IMPORTED.value)
_ABOVE = Q(points__gt=TOP_POINTS)


def _on_another_scale() -> bool:
    imported = Taken.objects.pooled().filter(_IMPORTED)
    above, every = imported.aggregate(above=Count("pk", _ABOVE), every=Count("pk")).values()
    return above > STRAYS * every


def _pooled() -> QuerySet[Taken]:
    """Two scales never mix, and a slip such as 40 for 4.0 is left out."""
    return Taken.objects.pooled().filter(_IMPORTED if _on_another_scale() else ~_ABOVE)


def _own() -> QuerySet[Taken]:
    """Of courses taken here, the latest attempt first. Typed grades count as they do in the GPA."""
    graded = Taken.objects.current().filter(course__isnull=False, points__isnull=False)
    other_scale = Exists(graded.filter(_IMPORTED, _ABOVE, person=OuterRef("person")))
    rows = graded.filter(_IMPORTED | Q(source=Taken.Source.TYPED.value) & ~other_scale)
    return rows.order_by(F("term__rank").desc(nulls_last=True), "-pk")


def _facts(ids: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The prior is the published mean of the official grades, which hides small groups itself."""
    wanted, taken = ids.tolist(), Taken.objects.counted()
    courses = Course.objects.filter(pk__in=Among(wanted))
    staffed = _usual(Section.objects.all(), "listing__course", "instructors")
    known: dict[str, dict[int, Any]] = {
        "instructor": staffed | _usual(taken, "course", "instructor"),
        "term": _usual(taken, "course", "term"),
        "subject": dict(courses.exclude(subject="").values_list("pk", "subject")),
        "level": dict(courses.exclude(level=None).values_list("pk", "level")),
    }
    gpas = {} if _on_another_scale() else dict(courses.values_list("pk", "gpa"))
    labels = [_numbered([known[name].get(pk) for pk in wanted]) for name in LABELS]
    return np.array(labels, np.int64), np.array([gpas.get(pk) for pk in wanted], np.float64)


def _usual(rows: QuerySet[Any], course: str, field: str) -> dict[int, int]:
    """For each course, the value that more than half of its rows with one have, if any has."""
    counts: dict[int, Counter[int]] = defaultdict(Counter)
    for pk, value, count in rows.values_list(course, field).annotate(count=Count("*")).order_by():
        if value is not None:
            counts[pk][value] = count
    return {
        pk: value
        for pk, theirs in counts.items()
        for value, count in theirs.most_common(1)
        if 2 * count > theirs.total()
    }


def _numbered(values: list[Any]) -> list[int]:
    numbers: dict[Any, int] = {}
    return [-1 if value is None else numbers.setdefault(value, len(numbers)) for value in values]


GRADES = Graded(
    pooled=Signal(_pooled, "person", "course", "points"),
    own=Signal(_own, "person", "course", "points"),
    scale=(min(marks.POINTS.values()), max(marks.POINTS.values())),
    facts=_facts,
)
