from django.db import models
from django.db.models.functions import Coalesce

from courses.catalogue.models import Listing, Section, Term
from recommender.models import Person


class Shopped(models.Model):
    """A course on a student's list. Two listings of one course count once."""

    person = models.ForeignKey(Person, models.CASCADE, "+", db_index=False)
    listing = models.ForeignKey(Listing, models.PROTECT, "+")
    # Null if the site had no timetable yet. The course is then on the list of every term.
    term = models.ForeignKey(Term, models.PROTECT, "+", null=True, db_index=False)
    # One that is switched off stays on the list, with its sections, but is not in the week.
    active = models.BooleanField(default=True)

    class Meta:
        constraints = [
            models.UniqueConstraint("person", "listing", Coalesce("term", 0), name="shopped_once")
        ]

    def __str__(self) -> str:
        return f"{self.person} considers {self.listing}"


class Pick(models.Model):
    """A chosen section. It names no course, so it follows its section through any merge."""

    person = models.ForeignKey(Person, models.CASCADE, "+", db_index=False)
    section = models.ForeignKey(Section, models.CASCADE, "+")
    # Every generated alternative keeps it.
    locked = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["person", "section"], name="picked_once")]

    def __str__(self) -> str:
        return f"{self.person} chose {self.section}"


class Schedule(models.Model):
    """What a student has told us about a term where the site does not know, and their link."""

    person = models.ForeignKey(Person, models.CASCADE, "+", db_index=False)
    term = models.ForeignKey(Term, models.PROTECT, "+", db_index=False)
    time_zone = models.CharField(max_length=64, blank=True)
    # The first and last ISO date, by part of term. The whole term's name is empty.
    dates = models.JSONField(default=dict)
    holidays = models.JSONField(default=list)
    # Empty while it is not shared.
    token = models.CharField(max_length=32, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["person", "term"], name="one_schedule"),
            models.UniqueConstraint(
                fields=["token"], condition=~models.Q(token=""), name="one_link"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.person} in {self.term}"

    @classmethod
    def of(cls, person_id: int, term: Term | None) -> "Schedule":
        """Unsaved, until there is something to keep."""
        found = cls.objects.filter(person=person_id, term=term).first() if term else None
        return found or cls(person_id=person_id, term_id=term and term.pk)  # type: ignore[misc]
