"""Reviews as others see them. Pages and endpoints get these, and never a Review with its author."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.db.models import OuterRef, QuerySet, Subquery
from django.utils.translation import gettext as _

from courses.catalogue.models import Course
from courses.reviews.models import STARS, Answer, Review, Summary, Vote
from recommender.errors import Unknown
from recommender.models.people import suspended_people
from recommender.sql import Among, compiled, instance_of


class ShownAnswer(NamedTuple):
    id: int
    instructor_id: int
    instructor: str
    text: str
    mine: bool


@dataclass
class ShownReview:
    id: int
    overall: int
    teaching: int | None
    difficulty: int | None
    hours: int | None
    comment: str
    accurate: int
    inaccurate: int
    instructor: str | None
    mine: bool
    my_vote: bool | None
    answers: list[ShownAnswer] = field(default_factory=list)

    @property
    def stars(self) -> str:
        return ("★" * self.overall).ljust(STARS[-1], "☆")

    @property
    def my_answer(self) -> str:
        return next((answer.text for answer in self.answers if answer.mine), "")


class Reader:
    """A course's reviews for one viewer. A slice of it gives those with comments, best first."""

    def __init__(self, course: Course, person_id: int | None) -> None:
        self.course, self.person_id = course, person_id
        self.summary = Summary(histogram=[0] * len(STARS), comments=0, instructors=[])
        for row in _summary(course=course.pk) if course.review_count else ():
            self.summary = instance_of(Summary, row)

    def __len__(self) -> int:
        return self.summary.comments

    def __getitem__(self, part: slice) -> list[ShownReview]:
        if (part.start or 0) >= len(self):
            return []
        return self._shown(_best(part.start or 0, part.stop, **self._asked))

    def own(self) -> ShownReview | None:
        if not (self.person_id and self.course.review_count):
            return None
        return next(iter(self._shown(_own(**self._asked))), None)

    def one(self, review_id: int) -> ShownReview:
        rows = _columns(Review.objects.filter(pk=find(review_id, self.course).pk), self.person_id)
        return self._shown(list(rows))[0]

    @property
    def _asked(self) -> dict[str, int]:
        return {"course": self.course.pk, "person": self.person_id or 0}

    def _shown(self, rows: Sequence[Any]) -> list[ShownReview]:
        shown = {}
        for *facts, instructor, instructor_id, author, vote in rows:
            # Among few, an instructor's name would narrow the author down to one small class.
            name = instructor if instructor_id in self.summary.instructors else None
            mine, my_vote = author == self.person_id, None if vote is None else bool(vote)
            facts += name, mine, my_vote
            shown[facts[0]] = ShownReview(*facts)
        for review_id, *facts, author in _answers(reviews=list(shown)) if shown else ():
            shown[review_id].answers.append(ShownAnswer(*[*facts, author == self.person_id]))
        return list(shown.values())


def find(review_id: int, course: Course | None = None, *, lock: bool = False) -> Review:
    """One that others can read."""
    reviews = Review.objects.commented().filter(pk=review_id)
    reviews = reviews.filter(course=course) if course else reviews
    if found := (reviews.select_for_update(no_key=True) if lock else reviews).first():
        return found
    raise Unknown(_("There is no such review. It may have been deleted."))


def visible_answers() -> QuerySet[Answer]:
    """An answer is signed, so it is hidden like anything else by someone who is suspended."""
    return Answer.objects.exclude(person__in=suspended_people())


def _columns(reviews: QuerySet[Review], person: int | None) -> QuerySet[Any, Any]:
    vote = Vote.objects.filter(review=OuterRef("pk"), person=person).values("accurate")
    return reviews.annotate(vote=Subquery(vote)).values_list(
        *("pk", "overall", "teaching", "difficulty", "hours", "comment", "accurate", "inaccurate"),
        *("instructor__name", "instructor", "person", "vote"),
    )


@compiled
def _summary(*, course: int) -> QuerySet[Any, Any]:
    return Summary.objects.filter(pk=course).values_list()


@compiled
def _best(start: int, stop: int, *, course: int, person: int) -> QuerySet[Any, Any]:
    return _columns(Review.objects.commented().filter(course=course), person)[start:stop]


@compiled
def _own(*, course: int, person: int) -> QuerySet[Any, Any]:
    return _columns(Review.objects.counted().filter(course=course, person=person), person)


@compiled
def _answers(*, reviews: list[int]) -> QuerySet[Any, Any]:
    answers = visible_answers().filter(review__in=Among(reviews)).order_by("pk")
    return answers.values_list("review", "pk", "instructor", "instructor__name", "text", "person")
