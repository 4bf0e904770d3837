"""The university's own survey, pooled by question and weighted by responses."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import F, QuerySet, Sum

from courses.catalogue.models import Course, Evaluation, Listing
from courses.teaching.models import DepartmentMean
from courses.teaching.trends import Trend, trend_of
from recommender.sql import Among, compiled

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
    return _questions(_sums("listing__course", ids=[course.pk]), course.subject)


def of_instructor(instructor_id: int, subject: str) -> list[Question]:
    return _questions(_sums("instructor", ids=[instructor_id]), subject)


def _questions(rows: list[tuple[Any, ...]], subject: str) -> list[Question]:
    beside = _department(subject) if rows and subject else {}
    terms = defaultdict(list)
    for question, _rank, name, term, total, responses in sorted(rows):
        department = beside.get((question, term))
        terms[question].append(TermMean(name, total / responses, responses, department))
    return [_pooled(question, means) for question, means in terms.items()]


def _pooled(question: str, terms: list[TermMean]) -> Question:
    responses = sum(term.responses for term in terms)
    mean = sum(term.mean * term.responses for term in terms) / responses
    department = _weighted_mean((term.department, term.responses) for term in terms)
    return Question(question, mean, responses, department, terms)


def _weighted_mean(pairs: Iterable[tuple[float | None, int]]) -> float | None:
    known = [(value, weight) for value, weight in pairs if value is not None]
    total = sum(weight for _value, weight in known)
    return sum(value * weight for value, weight in known) / total if total else None


def refresh_departments(listing_ids: list[int]) -> None:
    """A listing never changes its subject, so only an import changes these."""
    listings = Listing.objects.filter(pk__in=Among(listing_ids)).exclude(subject="")
    for subject in set(listings.values_list("subject", flat=True)):
        theirs = list(Listing.objects.filter(subject=subject).values_list("pk", flat=True))
        means = {
            (question, term): round(total / responses, 6)
            for question, _rank, _name, term, total, responses in _sums("listing", ids=theirs)
        }
        if means != _department(subject):
            with transaction.atomic():
                DepartmentMean.objects.filter(subject=subject).delete()
                DepartmentMean.objects.bulk_create(
                    DepartmentMean(subject=subject, term_id=term, question=question, mean=mean)
                    for (question, term), mean in means.items()
                )


def _department(subject: str) -> dict[tuple[str, int], float]:
    return {(question, term): mean for question, term, mean in _stored(subject=subject)}


@compiled
def _stored(*, subject: str) -> QuerySet[Any, Any]:
    return DepartmentMean.objects.filter(subject=subject).values_list("question", "term", "mean")


@compiled
def _sums(field: str, *, ids: list[int]) -> QuerySet[Any, Any]:
    wanted = {f"{field}__in": Among(ids), "responses__gte": FEWEST_RESPONSES}
    rows = Evaluation.objects.filter(**wanted)
    groups = rows.values_list("question", "term__rank", "term__name", "term")
    return groups.annotate(total=Sum(F("mean") * F("responses")), count=Sum("responses"))
