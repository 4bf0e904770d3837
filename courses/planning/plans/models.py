from itertools import takewhile

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from courses.catalogue.models import Listing
from courses.catalogue.terms import TermName
from courses.planning.checking import calendar
from courses.planning.checking.drafts import USUAL_LIMIT
from courses.planning.programs.models import Program
from recommender.errors import Unknown
from recommender.models import Person

MAX_NAME = 80


class PlanQuerySet(models.QuerySet["Plan"]):
    def of(self, person_id: int) -> "PlanQuerySet":
        """The main one first."""
        return self.filter(person=person_id).order_by("-main", "pk")

    def find(self, person_id: int, plan_id: int) -> "Plan":
        try:
            return self.get(person=person_id, pk=plan_id)
        except Plan.DoesNotExist:
            raise Unknown(gettext("You have no such plan.")) from None


class Plan(models.Model):
    """Only its student sees it. Its past is their record, which is not copied here."""

    person = models.ForeignKey(Person, models.CASCADE, "+")
    name = models.CharField(max_length=MAX_NAME)
    main = models.BooleanField(default=False)
    # Its terms are those of these seasons, from one rank to the other.
    seasons = models.JSONField()
    first = models.IntegerField()
    last = models.IntegerField()
    max_credits = models.FloatField(default=USUAL_LIMIT)
    # Without any, it is for the programs that the student follows.
    programs = models.ManyToManyField(Program, "+", blank=True)

    # It grows with every change, so that work on an older state is noticed.
    version = models.IntegerField(default=0)
    # The latest change to its courses in words, if it can be undone, and the rows before it.
    last_change = models.TextField(blank=True)
    before = models.JSONField(default=list)

    objects = PlanQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint("person", condition=models.Q(main=True), name="one_main_plan")
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("plan", args=[self.pk])

    @property
    def terms(self) -> list[TermName]:
        onward = calendar.after(self.first - 1, self.seasons)
        return list(takewhile(lambda term: term.rank <= self.last, onward))


class Planned(models.Model):
    """A course in a term. Its course is its listing's, so it follows merges and splits."""

    class Settled(models.TextChoices):
        MET = "met", _("Met")
        WAIVED = "waived", _("Waived")

    plan = models.ForeignKey(Plan, models.CASCADE, "courses", db_index=False)
    listing = models.ForeignKey(Listing, models.PROTECT, "+")
    # Of its term, which may be years from having a row of its own.
    rank = models.IntegerField()
    # Null means the course's least.
    credits = models.FloatField(null=True)
    fixed = models.BooleanField(default=False)
    # Completing the plan put it here, and the student has not touched it since.
    suggested = models.BooleanField(default=False)
    # A `Settled` by the words of each condition, and whether all prerequisites are waived.
    conditions = models.JSONField(default=dict)
    waived = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint("plan", "listing", "rank", name="planned_once")]

    def __str__(self) -> str:
        return f"{self.listing} in {self.plan}"
