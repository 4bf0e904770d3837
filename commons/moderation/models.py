from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from recommender.models import Item, Person, Viewer
from recommender.models.people import suspended_people

MAX_NOTE = 500


class ReportQuerySet(models.QuerySet["Report"]):
    def waiting_for(self, viewer: Viewer) -> "ReportQuerySet":
        """Nobody judges their own words, or sees what was said about them."""
        waiting = self.filter(dismissed=False).exclude(reporter__in=suspended_people())
        waiting = waiting.exclude(author=viewer.person_id)
        return waiting if viewer.is_staff else waiting.exclude(author__in=suspended_people())


class Report(models.Model):
    """One person's objection. It stays once dismissed, so that it cannot be repeated."""

    class Reason(models.TextChoices):
        SPAM = "spam", _("Spam or advertising")
        ABUSE = "abuse", _("Abuse or harassment")
        PRIVACY = "privacy", _("Someone’s private details")
        OTHER = "other", _("Something else")

    # A key of REPORTABLE, and the id of one such thing.
    kind = models.CharField(max_length=32)
    target = models.BigIntegerField()
    item = models.ForeignKey(Item, models.CASCADE, "+")
    author = models.ForeignKey(Person, models.CASCADE, "+")
    reporter = models.ForeignKey(Person, models.CASCADE, "+")
    reason = models.CharField(max_length=16, choices=Reason)
    note = models.CharField(max_length=MAX_NOTE, blank=True)
    created = models.DateTimeField(default=timezone.now)
    dismissed = models.BooleanField(default=False)

    objects = ReportQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["kind", "target", "reporter"], name="one_report")
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.target}: {self.reason}"


class SuspensionQuerySet(models.QuerySet["Suspension"]):
    def latest_first(self) -> "SuspensionQuerySet":
        return self.select_related("person", "issuer").order_by("-created", "pk")


class Suspension(models.Model):
    """Why `Person.suspended` is set. Only staff see it."""

    person = models.OneToOneField(Person, models.CASCADE, primary_key=True, related_name="+")
    issuer = models.ForeignKey(Person, models.SET_NULL, "+", null=True)
    reason = models.CharField(max_length=MAX_NOTE, blank=True)
    created = models.DateTimeField(default=timezone.now)

    objects = SuspensionQuerySet.as_manager()

    def __str__(self) -> str:
        return str(self.person)
