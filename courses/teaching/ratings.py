"""What the reviews that name an instructor say, where that points at no student."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Avg, Count

from courses.reviews.models import FEW, Review
from recommender.sql import Among


class Rating(NamedTuple):
    stars: float
    reviews: int


def by_course(instructor_id: int, course_ids: Sequence[int]) -> dict[int, Rating]:
    """Only where enough name them, and a course's totals then do not give away the few others."""
    reviews = Review.objects.counted().filter(course__in=Among(course_ids))
    groups = reviews.values_list("course", "instructor").annotate(
        stars=Avg("overall"), count=Count("*")
    )
    own, rest = {}, Counter[int]()
    for course, instructor, stars, count in groups:
        if instructor is None or count < FEW:
            rest[course] += count
        elif instructor == instructor_id:
            own[course] = Rating(round(stars, 1), count)
    return {course: rating for course, rating in own.items() if not 0 < rest[course] < FEW}
