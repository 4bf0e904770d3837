import secrets

from django.db import models
from django.utils import timezone

from courses.catalogue.models import Course, Instructor, Listing, Term
from recommender.models import Person

STARS = range(1, 6)
# Fewer reviews than this are never the evidence for advice.
FEW = 5
MAX_HOURS = 80
MAX_TEXT = 3000
# The kinds of thing that can be reported.
REVIEW, ANSWER = "review", "answer"


def random_id() -> int:
    """Ids in sequence would tell who wrote when. JavaScript can hold 53 bits."""
    return secrets.randbits(52) + 1


class ReviewQuerySet(models.QuerySet["Review"]):
    def counted(self) -> "ReviewQuerySet":
        """Those that are shown, averaged and learnt from.

        Suspension hides none: staff could suspend a suspect and watch which review went.
        """
        return self.filter(state=Review.State.SHOWN)

    def commented(self) -> "ReviewQuerySet":
        """Those that are listed. Ties fall by id, which is random."""
        return self.counted().exclude(comment="").order_by("-accuracy", "pk")


class Review(models.Model):
    """Nothing that leaves the database ties it to `person`, `term` or `written`."""

    class State(models.TextChoices):
        SHOWN = "shown"
        # A merge left its author with two reviews of one course, and this is the older.
        SUPERSEDED = "superseded"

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
    # They follow from its votes.
    accurate = models.IntegerField(default=0, db_default=0)
    inaccurate = models.IntegerField(default=0, db_default=0)
    accuracy = models.FloatField(default=0.5, db_default=0.5)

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
            models.Index(fields=["course", "state", "-accuracy", "id"], name="best_reviews"),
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


class Vote(models.Model):
    """Whether a comment is accurate. Only the voter sees it, since a voter is not the author."""

    review = models.ForeignKey(Review, models.CASCADE, "votes")
    person = models.ForeignKey(Person, models.CASCADE, "+", db_index=False)
    accurate = models.BooleanField()
    cast = models.DateField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["person", "review"], name="one_review_vote")]

    def __str__(self) -> str:
        return f"A vote on review {self.review_id}"


class Summary(models.Model):
    """What a course's page says of its reviews, beyond the Course's own columns."""

    course = models.OneToOneField(Course, models.CASCADE, primary_key=True, related_name="+")
    # How many gave one star, two stars, and so on.
    histogram = models.JSONField()
    teaching = models.FloatField(null=True)
    comments = models.IntegerField()
    # The ids of the instructors whom enough reviews name for the name to be shown.
    instructors = models.JSONField()

    def __str__(self) -> str:
        return f"The reviews of {self.course}"


class Removal(models.Model):
    """A review that staff removed, and their only handle on its author.

    Nothing that staff see of it changes with the author's other reviews or removals.
    """

    id = models.BigIntegerField(primary_key=True, default=random_id, editable=False)
    person = models.ForeignKey(Person, models.CASCADE, "+")
    code = models.TextField()
    comment = models.TextField()
    # How many of the author's had been removed before.
    earlier = models.IntegerField()
    # The author may write no review while any of their removals says so.
    bars = models.BooleanField(default=False)
    removed = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-removed", "pk"]

    def __str__(self) -> str:
        return f"A removed review of {self.code}"
