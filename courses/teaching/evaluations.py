"""The university's own survey, pooled by question and weighted by responses."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import F, QuerySet, Sum

from courses.catalogue.models import Course, Evaluation
from courses.teaching.trends import Trend, trend_of
from recommender.sql import compiled

# A mean of fewer is left out of every pool too, because a total would give it away.
FEWEST_RESPONSES = 5


class TermMean(NamedTuple):
    term: str
    mean: float
    responses: int
    department: float | None


class Question(NamedTuple):
    text: str
    mean: float
    responses: int
    # Over the same terms as `mean`.
    department: float | None
    # Oldest first.
    terms: list[TermMean]

    @property
    def trend(self) -> Trend | None:
        return trend_of(self.terms)


def context(course: Course) -> dict[str, Any]:
    """For teaching/evaluations.html."""
    return {"evaluations": of_course(course), "department": course.subject}


def of_course(course: Course) -> list[Question]:
    return _questions(_sums("listing__course", value=course.pk), course.subject)


def of_instructor(instructor_id: int, subject: str) -> list[Question]:
    return _questions(_sums("instructor", value=instructor_id), subject)


def _questions(rows: list[tuple[Any, ...]], subject: str) -> list[Question]:
    beside = _department(subject) if rows and subject else {}
    terms = defaultdict(list)
    for question, _rank, term, total, responses in sorted(rows):
        department = beside.get((question, term))
        terms[question].append(TermMean(term, total / responses, responses, department))
    return [_pooled(question, means) for question, means in terms.items()]


def _pooled(question: str, terms: list[TermMean]) -> Question:
    responses = sum(term.responses for term in terms)
    mean = sum(term.mean * term.responses for term in terms) / responses
    department = weighted_mean((term.department, term.responses) for term in terms)
    return Question(question, mean, responses, department, terms)


def weighted_mean(pairs: Iterable[tuple[float | None, int]]) -> float | None:
    known = [(value, weight) for value, weight in pairs if value is not None]
    total = sum(weight for _value, weight in known)
    return sum(value * weight for value, weight in known) / total if total else None


def _department(subject: str) -> dict[tuple[str, str], float]:
    rows = _sums("listing__subject", value=subject)
    return {(question, term): total / responses for question, _, term, total, responses in rows}


@compiled
def _sums(field: str, *, value: int | str) -> QuerySet[Any, Any]:
    rows = Evaluation.objects.filter(responses__gte=FEWEST_RESPONSES, **{field: value})
    groups = rows.values_list("question", "term__rank", "term__name")
    return groups.annotate(total=Sum(F("mean") * F("responses")), count=Sum("responses"))
