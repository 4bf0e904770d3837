from django.db import models
from django.db.models.functions import Coalesce
from django.utils.translation import gettext_lazy as _

from courses.catalogue.marks import NOT_EARNED
from courses.catalogue.models import Course, Instructor, Listing, Term
from recommender.models import Person
from recommender.models.people import suspended_people


class Student(models.Model):
    """What a person allows. Their major and year are among their Person's attributes."""

    person = models.OneToOneField(Person, models.CASCADE, primary_key=True, related_name="+")
    # Whether the grades that they type count in predictions for others.
    pools_grades = models.BooleanField(default=False)
    # Whether the transcript that staff imported counts for nobody but them.
    withdrawn = models.BooleanField(default=False)

    def __str__(self) -> str:
        return str(self.person)

    @classmethod
    def of(cls, person_id: int) -> "Student":
        """Unsaved, and allowing nothing, until they make a choice."""
        return cls.objects.filter(pk=person_id).first() or cls(person_id=person_id)


class TakenQuerySet(models.QuerySet["Taken"]):
    def current(self) -> "TakenQuerySet":
        return self.filter(removed=False)

    def earned(self) -> "TakenQuerySet":
        """Passed, credited or still without a grade."""
        return self.current().exclude(grade__in=NOT_EARNED)

    def counted(self) -> "TakenQuerySet":
        """One row for each student and course that others' recommendations may learn from."""
        # A bare True is written as `WHERE counts`, by which SQLite does not seek in an index.
        return self.filter(counts=models.Value(True)).exclude(person__in=suspended_people())

    def pooled(self) -> "TakenQuerySet":
        """Those of them whose grade may be learnt from too."""
        return self.counted().filter(pools=True)


class Taken(models.Model):
    """One attempt at a course, or credit from elsewhere."""

    class Source(models.TextChoices):
        TYPED = "typed", _("Taken here")
        IMPORTED = "imported", _("From the registrar")
        TRANSFER = "transfer", _("Transfer credit")
        PLACEMENT = "placement", _("Placement or exam credit")

    person = models.ForeignKey(Person, models.CASCADE, "+", db_index=False)
    # Both are null for transfer credit that stands for no course here, which has a `title`.
    listing = models.ForeignKey(Listing, models.PROTECT, "+", null=True)
    course = models.ForeignKey(Course, models.PROTECT, "+", null=True, db_index=False)
    title = models.CharField(max_length=200, blank=True, db_default="")
    term = models.ForeignKey(Term, models.PROTECT, "+", null=True, db_index=False)
    source = models.CharField(max_length=10, choices=Source, default=Source.TYPED)
    grade = models.CharField(max_length=10, blank=True, db_default="")
    # Null for a pass, an audit or a withdrawal.
    points = models.FloatField(null=True)
    # Null means the course's least.
    credits = models.FloatField(null=True)
    instructor = models.ForeignKey(Instructor, models.PROTECT, "+", null=True, db_index=False)
    # An imported row stays when the student removes it, so that no import undoes that.
    removed = models.BooleanField(default=False, db_default=False)
    # An imported row holds only what staff imported. An edit removes it in favour of a row of the
    # student's own, and marks both.
    edited = models.BooleanField(default=False, db_default=False)
    # They follow from the student's other rows and from what they allow: see `counting.settle`.
    counts = models.BooleanField(default=False, db_default=False)
    pools = models.BooleanField(default=False, db_default=False)

    objects = TakenQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                "person", "listing", Coalesce("term", 0), "source", name="one_attempt"
            )
        ]
        # They cover the rebuild's snapshot, and comparisons of students.
        indexes = [
            models.Index(
                fields=["course", "counts", "person", "pools", "points"], name="taken_by_course"
            ),
            models.Index(
                fields=["person", "counts", "course", "pools", "points"], name="taken_by_person"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.person} took {self.listing or self.title}"

    @property
    def imported(self) -> bool:
        return self.source == self.Source.IMPORTED
