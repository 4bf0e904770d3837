"""How much each catalogue's keys have been used."""

from django.db import models

from recommender.models.catalogue import Catalogue


class Usage(models.Model):
    """The requests of one day, in UTC. Each counts in one of the three columns."""

    catalogue = models.ForeignKey(Catalogue, models.CASCADE, "usage", db_index=False)
    day = models.DateField()
    reads = models.BigIntegerField(default=0)
    writes = models.BigIntegerField(default=0)
    # Answered with an error, such as for a bad batch, a full quota or the rate limit.
    refused = models.BigIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["catalogue", "day"], name="one_usage_a_day")]

    def __str__(self) -> str:
        return f"{self.catalogue} on {self.day}"
