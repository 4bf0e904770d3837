"""Reviews that follow from students' tastes, and votes on them. No file brings these in."""

from collections.abc import Sequence
from datetime import timedelta

import numpy as np
from django.db import transaction
from django.utils import timezone

from courses.catalogue.models import Course
from courses.records.models import Taken
from courses.reviews import summaries
from courses.reviews.models import Review, Vote
from socialsite.demo.topics import read_data
from socialsite.demo.university.calendar import WEEKS
from socialsite.demo.university.campus import Campus
from socialsite.demo.university.students import Histories

WITH_DETAILS, WITH_COMMENT, WITH_VOTES, MOST_VOTES = 0.8, 0.18, 0.5, 9
# The chance of each remark in a comment.
REMARK = 0.55


@transaction.atomic
def add_reviews(
    campus: Campus,
    histories: Histories,
    keys: Sequence[str],
    share: float,
    random: np.random.Generator,
) -> None:
    """Students review that share of their courses."""
    chosen = np.flatnonzero(random.random(len(histories.course)) < share)
    courses, liking = histories.course[chosen].tolist(), histories.liking[chosen]
    terms = [campus.now.plus(-ago) for ago in histories.terms_ago[chosen].tolist()]
    flair = campus.flair[list(map(campus.instructor, courses, terms))]
    effort = campus.hardness[courses] - histories.strength[chosen]
    credits = np.array([int(each.credits[0]) for each in campus.entries])[courses]
    means = (
        3.4 + 0.45 * campus.quality[courses] + 0.25 * flair + 0.85 * liking,
        3.5 + 0.6 * flair + 0.5 * liking,
        2.9 + 0.9 * effort,
    )
    stars = random.normal(means, 0.65).round().clip(1, 5).astype(int).T.tolist()
    hours = (credits * random.lognormal(0.55 + 0.35 * effort, 0.25)).round().clip(1, 30).tolist()

    columns = ("person_id", "course_id", "listing_id", "term_id", "instructor_id")
    attempts = {
        row[:2]: dict(zip(columns, row[2:], strict=True))
        for row in Taken.objects.values_list("person__key", "listing__code", *columns)
    }
    comments, reviews = _Comments(random), []
    for n, student in enumerate(histories.student[chosen].tolist()):
        entry, (overall, teaching, difficulty) = campus.entries[courses[n]], stars[n]
        written = min(terms[n].friday_of(WEEKS + 1), timezone.localdate() - timedelta(days=1))
        review = Review(overall=overall, written=written, **attempts[keys[student], entry.code])
        if random.random() < WITH_DETAILS:
            review.teaching, review.difficulty, review.hours = teaching, difficulty, int(hours[n])
        if random.random() < WITH_COMMENT:
            review.comment = comments.write(entry.marks, overall, teaching, difficulty)
        reviews.append(review)
    Review.objects.bulk_create(reviews)
    summaries.refresh(Course.objects.values_list("pk", flat=True))
    _vote(reviews, random)


class _Comments:
    def __init__(self, random: np.random.Generator) -> None:
        self.random, self.text = random, read_data("university/comments.toml")

    def write(self, marks: frozenset[str], overall: int, teaching: int, difficulty: int) -> str:
        kind = next((text for mark, text in self.text["kinds"].items() if mark in marks), None)
        remarks = [self._fitting("teaching", teaching), self._fitting("difficulty", difficulty)]
        remarks.append(kind or self.text["advice"])
        said = [each for each in remarks if self.random.random() < REMARK] or remarks[:1]
        return " ".join(map(self._one_of, [self._fitting("verdict", overall), *said]))

    def _fitting(self, table: str, stars: int) -> str:
        return str(self.text[table][(stars > 2) + (stars > 3)])

    def _one_of(self, text: str) -> str:
        lines = text.splitlines()
        return lines[self.random.integers(len(lines))]


def _vote(reviews: list[Review], random: np.random.Generator) -> None:
    """Classmates find a comment accurate when their own stars are near."""
    classmates: dict[int, list[Review]] = {}
    for review in reviews:
        classmates.setdefault(review.course_id, []).append(review)
    votes = []
    for review in reviews:
        if review.comment and random.random() < WITH_VOTES:
            others = classmates[review.course_id]
            picks = set(random.integers(len(others), size=random.integers(1, MOST_VOTES)).tolist())
            votes += [
                Vote(
                    review_id=review.pk,
                    person_id=other.person_id,
                    accurate=abs(other.overall - review.overall) <= 1,
                    cast=max(review.written, other.written),
                )
                for other in (others[pick] for pick in picks)
                if other is not review
            ]
    Vote.objects.bulk_create(votes)
    summaries.recount_votes({vote.review_id for vote in votes})
