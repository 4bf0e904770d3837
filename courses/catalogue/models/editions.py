"""What files said, kept as they said it. Courses are worked out from these, in any order."""

from django.db import models
from django.db.models.functions import Coalesce

from courses.catalogue.models.calendar import Term
from courses.catalogue.models.course import Listing


class Edition(models.Model):
    """One term's catalogue entry for a code. A blank is something that no file gave."""

    listing = models.ForeignKey(Listing, models.PROTECT, "editions")
    term = models.ForeignKey(Term, models.PROTECT, "+", null=True)
    # The term's. An undated entry describes the day on which it was imported.
    rank = models.IntegerField()
    title = models.TextField(blank=True, db_default="")
    description = models.TextField(blank=True, db_default="")
    credits = models.TextField(blank=True, db_default="")
    prerequisites = models.TextField(blank=True, db_default="")
    attributes = models.TextField(blank=True, db_default="")
    offered = models.TextField(blank=True, db_default="")

    class Meta:
        constraints = [models.UniqueConstraint("listing", Coalesce("term", 0), name="one_edition")]

    def __str__(self) -> str:
        return f"{self.listing} in {self.term}"


class Equivalence(models.Model):
    """Two codes of one course, by an `equivalents` file or by staff."""

    listing = models.ForeignKey(Listing, models.PROTECT, "+", db_index=False)
    equivalent = models.ForeignKey(Listing, models.PROTECT, "+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["listing", "equivalent"], name="one_equivalence")
        ]

    def __str__(self) -> str:
        return f"{self.listing} is {self.equivalent}"
