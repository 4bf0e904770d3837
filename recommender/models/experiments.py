"""Online experiments, and what the people in them were shown and did."""

import secrets
from typing import Any

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from recommender.models.catalogue import Catalogue, Item

MAX_NAME = 100
MAX_METHOD = 100


def new_salt() -> str:
    return secrets.token_hex(16)


class ExperimentQuerySet(models.QuerySet["Experiment"]):
    def running(self) -> "ExperimentQuerySet":
        return self.filter(stopped=None)

    def adopted(self) -> "ExperimentQuerySet":
        """Newest first. The first one of a list gives that list its default."""
        return self.exclude(adopted="").order_by("-adopted_at")


class Experiment(models.Model):
    """A comparison on one of a catalogue's lists. What it compares never changes."""

    class Kind(models.TextChoices):
        INTERLEAVED = "interleaved", _("Methods")
        POSITION = "position", _("Position")
        SIZE = "size", _("Card size")
        PICTURE = "picture", _("Picture")

    class Surface(models.TextChoices):
        RELATED = "related", _("Related items")
        PERSONAL = "personal", _("Personal lists")

    catalogue = models.ForeignKey(Catalogue, models.CASCADE, "experiments")
    name = models.CharField(max_length=MAX_NAME)
    kind = models.CharField(max_length=16, choices=Kind, default=Kind.INTERLEAVED)
    surface = models.CharField(max_length=16, choices=Surface, default=Surface.RELATED)
    # The names of the methods or, for a layout, of its VARIANTS.
    arms = models.JSONField()
    # Secret, so that nobody can work out their own coin flips.
    salt = models.CharField(max_length=32, default=new_salt, unique=True)
    # If set, only people with a higher id take part: those who came after the start.
    last_person = models.BigIntegerField(null=True)
    started = models.DateTimeField(default=timezone.now)
    stopped = models.DateTimeField(null=True)
    # By outcome, the pairs of arms that have been decided, each with its winner first.
    verdicts = models.JSONField(default=dict)
    # What old impressions add up to, as rows of arm, offset, cards and count.
    shown = models.JSONField(default=list)
    # What the clicks add up to, once they have been deleted.
    totals = models.JSONField(null=True)
    # The arm that was made the list's default.
    adopted = models.CharField(max_length=MAX_METHOD, blank=True)
    adopted_at = models.DateTimeField(null=True)

    objects = ExperimentQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["catalogue", "surface"],
                condition=models.Q(stopped=None),
                name="one_experiment_per_list",
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def newcomers_only(self) -> bool:
        return self.last_person is not None


# The arms of each experiment on layout. Those of position are numbers of rows.
VARIANTS: dict[str, list[str]] = {
    Experiment.Kind.POSITION: ["1", "2", "3"],
    Experiment.Kind.SIZE: ["small", "large"],
    Experiment.Kind.PICTURE: ["picture", "none"],
}


def _buffered(to: type[models.Model]) -> Any:
    """Written later and in bulk, so a row that has gone must not make the database refuse."""
    return models.ForeignKey(to, models.DO_NOTHING, "+", db_index=False, db_constraint=False)


class Impression(models.Model):
    """A page of a list was shown in an experiment. Once a day at most, by constraint."""

    experiment = _buffered(Experiment)
    # As in Event. The place of a person's own list is 0.
    visitor = models.BigIntegerField()
    place = _buffered(Item)
    day = models.IntegerField(db_index=True)
    # An index into the arms: the variant, or the first of the pair.
    arm = models.SmallIntegerField()
    offset = models.SmallIntegerField()
    cards = models.SmallIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["experiment", "visitor", "place", "day", "offset"], name="one_impression"
            )
        ]

    def __str__(self) -> str:
        return f"Impression in experiment {self.experiment_id}"


class Click(models.Model):
    """A card was opened or, in a second row, joined. See `algorithms.tallies.Act` for the rest."""

    experiment = _buffered(Experiment)
    visitor = models.BigIntegerField()
    place = _buffered(Item)
    item = _buffered(Item)
    joined = models.BooleanField()
    position = models.SmallIntegerField()
    arm = models.SmallIntegerField()
    rival = models.SmallIntegerField()
    higher = models.SmallIntegerField()
    in_base = models.BooleanField()
    in_target = models.BooleanField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["experiment", "visitor", "item", "place", "joined"], name="one_click"
            ),
            models.UniqueConstraint(
                fields=["experiment", "visitor", "item"],
                condition=models.Q(joined=True),
                name="one_join",
            ),
        ]

    def __str__(self) -> str:
        return f"Click on {self.item_id} in experiment {self.experiment_id}"
