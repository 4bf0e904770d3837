"""Who taught a course in a term, when it met, and how it went."""

from django.db import models
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from courses.catalogue.models.calendar import Term
from courses.catalogue.models.course import Listing

# Monday first. A meeting's `days` holds these letters, in this order.
DAYS = "MTWRFSU"


class Instructor(models.Model):
    name = models.CharField(max_length=200)
    # What the spellings of the name share.
    key = models.CharField(max_length=200, unique=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("instructor", args=[self.pk])


class Section(models.Model):
    """What a student registers for. They take one section of each `type` that a course has."""

    class Status(models.TextChoices):
        OPEN = "open", _("Open")
        RESTRICTED = "restricted", _("Open, with restrictions")
        WAITLIST = "waitlist", _("Waiting list")
        CLOSED = "closed", _("Closed")
        CANCELLED = "cancelled", _("Cancelled")

    listing = models.ForeignKey(Listing, models.PROTECT, "sections", db_index=False)
    term = models.ForeignKey(Term, models.PROTECT, "sections")
    # The file's `section_id`, and its `section`.
    key = models.CharField(max_length=100)
    label = models.CharField(max_length=100, blank=True, db_default="")
    type = models.CharField(max_length=100, blank=True, db_default="")
    part_of_term = models.CharField(max_length=40, blank=True, db_default="")
    seats = models.IntegerField(null=True)
    enrolled = models.IntegerField(null=True)
    status = models.CharField(max_length=10, choices=Status, blank=True, db_default="")
    instructors = models.ManyToManyField(Instructor, "sections", blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["listing", "term", "key"], name="one_section")
        ]

    def __str__(self) -> str:
        return f"{self.listing} {self.label or self.key}"


class Meeting(models.Model):
    """Without days and times, it is arranged. Without dates, it runs through its part of term."""

    section = models.ForeignKey(Section, models.CASCADE, "meetings")
    type = models.CharField(max_length=100, blank=True, db_default="")
    days = models.CharField(max_length=7, blank=True, db_default="")
    # Minutes after midnight, on campus.
    start = models.SmallIntegerField(null=True)
    end = models.SmallIntegerField(null=True)
    start_date = models.DateField(null=True)
    end_date = models.DateField(null=True)
    room = models.CharField(max_length=200, blank=True, db_default="")

    def __str__(self) -> str:
        return f"{self.section} {self.days}"


class GradeRow(models.Model):
    """Never shown as it is: `distributions` decides what may be published."""

    listing = models.ForeignKey(Listing, models.PROTECT, "grade_rows")
    term = models.ForeignKey(Term, models.PROTECT, "+")
    section_id = models.CharField(max_length=100, blank=True, db_default="")
    type = models.CharField(max_length=100, blank=True, db_default="")
    instructor = models.ForeignKey(Instructor, models.PROTECT, "grade_rows", null=True)
    # By grade. Null where the registrar suppressed them, which is not zero.
    counts = models.JSONField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                "listing", "term", "section_id", "type", Coalesce("instructor", 0), name="one_row"
            )
        ]

    def __str__(self) -> str:
        return f"Grades of {self.listing} in {self.term}"


class Evaluation(models.Model):
    """The mean answer to one question of the university's own survey."""

    listing = models.ForeignKey(Listing, models.PROTECT, "evaluations")
    term = models.ForeignKey(Term, models.PROTECT, "+")
    instructor = models.ForeignKey(Instructor, models.PROTECT, "evaluations", null=True)
    question = models.CharField(max_length=300)
    mean = models.FloatField()
    responses = models.IntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                "listing", "term", "question", Coalesce("instructor", 0), name="one_evaluation"
            )
        ]

    def __str__(self) -> str:
        return f"{self.listing} in {self.term}: {self.question}"
