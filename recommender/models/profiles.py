from django.db import models

from recommender.models.catalogue import Catalogue
from recommender.models.people import Person

MAX_NAME = 80


class Profile(models.Model):
    """What a person marked and filtered by in the explorer, kept for them alone."""

    person = models.ForeignKey(Person, models.CASCADE, "+", db_index=False)
    catalogue = models.ForeignKey(Catalogue, models.CASCADE, "+")
    name = models.CharField(max_length=MAX_NAME)
    # The fields of an explorer's State. It holds keys, which still find an item after a merge.
    state = models.JSONField()

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint("person", "catalogue", "name", name="profile_name")]

    def __str__(self) -> str:
        return self.name
