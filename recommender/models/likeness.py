"""A figure that outlives the builds which measure it."""

from django.db import models

from recommender.models.catalogue import Catalogue


class Likeness(models.Model):
    """How alike a catalogue's items were, at the last build of a day."""

    KEPT_DAYS = 730

    catalogue = models.ForeignKey(Catalogue, models.CASCADE, "+", db_index=False)
    day = models.DateField()
    value = models.FloatField()
    margin = models.FloatField()

    class Meta:
        constraints = [models.UniqueConstraint("catalogue", "day", name="one_likeness_a_day")]

    def __str__(self) -> str:
        return f"Likeness on {self.day}"
