"""“If you like this, try that”, and the answer keys against which such lists are judged."""

from django.db import models
from django.db.models.functions import Now

from recommender.models.catalogue import Item
from recommender.models.people import Person, suspended_people

MAX_REVIEWER = 255
# In a catalogue. The report asks for a list for each, under every measure.
MAX_SEEDS = 200


class LinkQuerySet(models.QuerySet["Link"]):
    def counted(self) -> "LinkQuerySet":
        """Those that were imported, and those of people whose choices may be pooled."""
        withheld = Person.objects.filter(opted_out=True)
        return self.exclude(person__in=suspended_people()).exclude(person__in=withheld)


class Link(models.Model):
    """Whoever likes `source` should try `target`. Without a person, it was imported."""

    source = models.ForeignKey(Item, models.CASCADE, "+", db_index=False)
    target = models.ForeignKey(Item, models.CASCADE, "+")
    person = models.ForeignKey(Person, models.CASCADE, "+", null=True)
    created = models.DateTimeField(db_default=Now())

    objects = LinkQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["source", "target", "person"], name="one_link_each"),
            models.UniqueConstraint(
                fields=["source", "target"],
                condition=models.Q(person=None),
                name="one_imported_link",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.source} → {self.target}"


class Seed(models.Model):
    """An item for which staff want to know the right recommendations."""

    item = models.OneToOneField(Item, models.CASCADE, primary_key=True, related_name="+")

    def __str__(self) -> str:
        return str(self.item)


class Answer(models.Model):
    """One right recommendation for a seed, by a volunteer or by a `reviewer` that a file names.

    It refers to the item and not to the Seed, so that it outlasts a seed that is withdrawn.
    """

    seed = models.ForeignKey(Item, models.CASCADE, "+", db_index=False)
    item = models.ForeignKey(Item, models.CASCADE, "+")
    person = models.ForeignKey(Person, models.CASCADE, "+", null=True)
    reviewer = models.CharField(max_length=MAX_REVIEWER, blank=True, db_default="")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["seed", "item", "person"], name="one_answer_each"),
            models.UniqueConstraint(
                fields=["seed", "item", "reviewer"],
                condition=models.Q(person=None),
                name="one_imported_answer",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.item} for {self.seed}"
