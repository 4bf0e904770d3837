import secrets

from django.db import models

from courses.catalogue.models import Course, Instructor, Listing, Term
from recommender.models import Person
from recommender.models.people import suspended_people

STARS = range(1, 6)
# Fewer reviews than this are never the evidence for advice.
FEW = 5


def random_id() -> int:
    """Ids in sequence would tell who wrote when. JavaScript can hold 53 bits."""
    return secrets.randbits(52) + 1


class ReviewQuerySet(models.QuerySet["Review"]):
    def counted(self) -> "ReviewQuerySet":
        """Those that are shown, averaged and learnt from."""
        return self.filter(state=Review.State.SHOWN).exclude(person__in=suspended_people())


class Review(models.Model):
    """Nothing that leaves the database ties it to `person`, `term` or `written`."""

    class State(models.TextChoices):
        SHOWN = "shown"
        # A merge left its author with two reviews of one course, and this is the older.
        SUPERSEDED = "superseded"
        # By a moderator.
        REMOVED = "removed"

    id = models.BigIntegerField(primary_key=True, default=random_id, editable=False)
    person = models.ForeignKey(Person, models.CASCADE, "+", db_index=False)
    course = models.ForeignKey(Course, models.PROTECT, "reviews", db_index=False)
    # Under which code, and when, the author took it.
    listing = models.ForeignKey(Listing, models.PROTECT, "+")
    term = models.ForeignKey(Term, models.PROTECT, "+", null=True, db_index=False)
    instructor = models.ForeignKey(Instructor, models.PROTECT, "+", null=True)
    state = models.CharField(max_length=10, choices=State, default=State.SHOWN)
    overall = models.SmallIntegerField()
    teaching = models.SmallIntegerField(null=True)
    difficulty = models.SmallIntegerField(null=True)
    hours = models.SmallIntegerField(null=True)
    comment = models.TextField(blank=True)
    written = models.DateField()

    objects = ReviewQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["person", "course"],
                condition=~models.Q(state="superseded"),
                name="one_review",
            ),
            models.CheckConstraint(
                condition=models.Q(overall__range=(STARS[0], STARS[-1])), name="overall_in_stars"
            ),
        ]
        indexes = [
            models.Index(fields=["course", "state", "person", "overall"], name="review_by_course"),
            models.Index(fields=["person", "state", "course", "overall"], name="review_by_person"),
        ]

    def __str__(self) -> str:
        return f"A review of {self.course}"


class Answer(models.Model):
    """A teacher's public reply."""

    review = models.ForeignKey(Review, models.CASCADE, "answers", db_index=False)
    instructor = models.ForeignKey(Instructor, models.CASCADE, "+")
    person = models.ForeignKey(Person, models.CASCADE, "+")
    text = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["review", "person"], name="one_answer")]

    def __str__(self) -> str:
        return f"{self.instructor} answers"
