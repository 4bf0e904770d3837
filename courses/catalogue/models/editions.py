"""What files said, kept as they said it. Courses are worked out from these, in any order."""

from django.db import models
from django.db.models.functions import Coalesce

from courses.catalogue.codes import MAX_CODE
from courses.catalogue.models.calendar import Term
from courses.catalogue.models.course import Listing


class Edition(models.Model):
    """One term's catalogue entry for a code. A blank is something that no file gave."""

    class Source(models.IntegerChoices):
        """Of one term's editions, the higher stands."""

        # A file of another kind gave nothing but a title, which is often abbreviated.
        TITLE = 0
        SECTIONS = 1
        CATALOGUE = 2

    listing = models.ForeignKey(Listing, models.PROTECT, "editions")
    term = models.ForeignKey(Term, models.PROTECT, "+", null=True)
    # The term's. An undated entry describes the day on which it was imported.
    rank = models.IntegerField()
    source = models.SmallIntegerField(choices=Source)
    title = models.TextField(blank=True, db_default="")
    description = models.TextField(blank=True, db_default="")
    credits = models.TextField(blank=True, db_default="")
    prerequisites = models.TextField(blank=True, db_default="")
    attributes = models.TextField(blank=True, db_default="")
    offered = models.TextField(blank=True, db_default="")

    class Meta:
        ordering = ["source"]
        constraints = [
            models.UniqueConstraint("listing", Coalesce("term", 0), "source", name="one_edition")
        ]

    def __str__(self) -> str:
        return f"{self.listing} in {self.term}"


class Equivalence(models.Model):
    """The keys of two codes that an `equivalents` file calls one course."""

    key = models.CharField(max_length=MAX_CODE)
    equivalent = models.CharField(max_length=MAX_CODE, db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["key", "equivalent"], name="one_equivalence")
        ]

    def __str__(self) -> str:
        return f"{self.key} is {self.equivalent}"


class Decision(models.Model):
    """Staff's word, which outranks every file.

    It names a listing by its key and a term's rank, as imports may redraw a number's listings.
    """

    class Kind(models.TextChoices):
        # The first is a duplicate of the other.
        MERGE = "merge"
        # The two are not one course.
        APART = "apart"
        # The code means a new course from that term on. There is no other.
        SPLIT = "split"

    kind = models.CharField(max_length=5, choices=Kind)
    key = models.CharField(max_length=MAX_CODE, db_index=True)
    rank = models.IntegerField()
    other_key = models.CharField(max_length=MAX_CODE, db_index=True)
    other_rank = models.IntegerField()

    def __str__(self) -> str:
        return f"{self.kind} {self.key} {self.other_key}"
