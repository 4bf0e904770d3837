"""What anyone may know of an instructor."""

import re
import unicodedata
from collections import Counter, defaultdict
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from courses.catalogue import distributions
from courses.catalogue.distributions import Distribution
from courses.catalogue.models import Course, Instructor
from courses.teaching import evaluations, ratings, taught
from recommender.errors import Unknown
from recommender.sql import Among

MAX_SEARCH = 100


class Teaching(NamedTuple):
    course: Course
    # Newest first.
    terms: list[str]
    # The grades that this instructor gave in it, as far as they are published.
    grades: Distribution | None
    rating: ratings.Rating | None


class Profile(NamedTuple):
    instructor: Instructor
    # The one taught last comes first.
    courses: list[Teaching]
    # Newest first.
    terms: list[tuple[str, list[Course]]]
    # The subject that they have taught most often.
    department: str
    evaluations: list[evaluations.Question]


def find(instructor_id: int) -> Instructor:
    if found := Instructor.objects.filter(pk=instructor_id).first():
        return found
    raise Unknown(_("There is no such instructor."))


def search(text: str) -> QuerySet[Instructor]:
    """Those whose name holds every word, in any order."""
    found = Instructor.objects.order_by("name", "pk")
    for word in re.findall(r"\w+", unicodedata.normalize("NFKC", text[:MAX_SEARCH]).casefold()):
        found = found.filter(key__contains=word)
    return found


def subjects_of(instructor_ids: list[int]) -> dict[int, list[str]]:
    """What each has taught, the most frequent first. It tells namesakes apart."""
    stints = taught.by_instructors(instructor_ids)
    courses = Course.objects.filter(pk__in=Among([s.course_id for s in stints]))
    subject = dict(courses.exclude(subject="").values_list("pk", "subject"))
    counts: dict[int, Counter[str]] = {pk: Counter() for pk in instructor_ids}
    for stint in stints:
        if stint.course_id in subject:
            counts[stint.instructor_id][subject[stint.course_id]] += 1
    return {pk: _by_frequency(theirs) for pk, theirs in counts.items()}


def profile(instructor: Instructor) -> Profile:
    stints = taught.by_instructors([instructor.pk])
    ids = list({stint.course_id for stint in stints})
    course = {each.pk: each for each in Course.objects.filter(pk__in=Among(ids))}
    by_term, by_course = defaultdict(list), defaultdict(list)
    for stint in sorted(stints, key=lambda s: (-s.rank, s.term, course[s.course_id].key)):
        by_term[stint.term].append(course[stint.course_id])
        by_course[stint.course_id].append(stint.term)
    grades = {
        pk: distribution
        for pk, published in distributions.published_for(ids).items()
        for distribution in published.instructors
        if distribution.instructor_id == instructor.pk
    }
    subjects = _by_frequency(Counter(course[stint.course_id].subject for stint in stints))
    department = next(iter(subjects), "")
    rated = ratings.by_course(instructor.pk, ids)
    return Profile(
        instructor,
        [
            Teaching(course[pk], terms, grades.get(pk), rated.get(pk))
            for pk, terms in by_course.items()
        ],
        list(by_term.items()),
        department,
        evaluations.of_instructor(instructor.pk, department),
    )


def _by_frequency(counts: Counter[str]) -> list[str]:
    return sorted(counts, key=lambda subject: (-counts[subject], subject))
