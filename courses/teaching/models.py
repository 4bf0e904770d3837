from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from commons.accounts.models import User
from courses.catalogue import codes
from courses.catalogue.models import Instructor, Listing, Term
from recommender.models import Person
from recommender.models.people import suspended_people

MAX_NOTE = 1000


class ClaimQuerySet(models.QuerySet["Claim"]):
    def in_force(self) -> "ClaimQuerySet":
        open_account = User.objects.filter(person=models.OuterRef("person"), is_active=True)
        held = self.filter(models.Exists(open_account), approved=True)
        return held.exclude(person__in=suspended_people())


class Claim(models.Model):
    """A person's word that they are this instructor. It gives no right until staff approve it."""

    instructor = models.ForeignKey(Instructor, models.CASCADE, "claims", db_index=False)
    person = models.ForeignKey(Person, models.CASCADE, "+")
    # For staff: how they can check it.
    note = models.CharField(max_length=MAX_NOTE, blank=True)
    approved = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)

    objects = ClaimQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["instructor", "person"], name="one_claim"),
            models.UniqueConstraint(
                fields=["instructor"], condition=models.Q(approved=True), name="one_teacher"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.person} is {self.instructor}"

    @property
    def thread(self) -> str:
        """Of the notifications that it is waiting."""
        return f"claim:{self.pk}"


class ErrorReportQuerySet(models.QuerySet["ErrorReport"]):
    def waiting(self) -> "ErrorReportQuerySet":
        """Oldest first. Suspension hides none, as a report that went would name its sender."""
        unsettled = self.filter(state=ErrorReport.State.OPEN).select_related("listing__course")
        return unsettled.order_by("pk")


class ErrorReport(models.Model):
    """A student's word that a catalogue entry is wrong. Nobody else is shown who sent it."""

    class State(models.TextChoices):
        OPEN = "open", _("Waiting")
        RESOLVED = "resolved", _("Resolved")
        DISMISSED = "dismissed", _("Dismissed")

    # Not the course, so that it follows a merge.
    listing = models.ForeignKey(Listing, models.CASCADE, "+")
    person = models.ForeignKey(Person, models.CASCADE, "+")
    text = models.CharField(max_length=MAX_NOTE)
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    reply = models.CharField(max_length=MAX_NOTE, blank=True)
    created = models.DateTimeField(default=timezone.now)

    objects = ErrorReportQuerySet.as_manager()

    def __str__(self) -> str:
        return f"An error in {self.listing}"

    @property
    def thread(self) -> str:
        """Of the notifications that it is waiting."""
        return f"catalogue-error:{self.pk}"


class DepartmentMean(models.Model):
    """Worked out when evaluations are imported, so that no page reads a department's rows."""

    subject = models.CharField(max_length=codes.MAX_CODE)
    term = models.ForeignKey(Term, models.CASCADE, "+", db_index=False)
    question = models.CharField(max_length=300)
    mean = models.FloatField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["subject", "term", "question"], name="one_mean")
        ]

    def __str__(self) -> str:
        return f"{self.subject} in {self.term}: {self.question}"
