"""What people did with items and what they think of them, for any catalogue."""

from django.db import models

from recommender.models.catalogue import Catalogue, Item
from recommender.models.people import Person

MAX_KIND = 50
MAX_ASPECTS = 5
# "Not interested": the item leaves the person's lists, and so, a little, do those like it.
DISMISS = "dismiss"
# Recorded by the site, a row a day each: a visit, and the seconds spent reading.
VIEW, DWELL = "view", "dwell"


class Feedback(models.Model):
    """One interaction, such as a purchase or a play."""

    person = models.ForeignKey(Person, models.CASCADE, "feedback", db_index=False)
    item = models.ForeignKey(Item, models.CASCADE, "+", db_index=False)
    kind = models.CharField(max_length=MAX_KIND, blank=True)
    # How much, if that is known. Zero or less counts against the item.
    value = models.FloatField(null=True)
    # Unix microseconds. Unknown is 0 and not NULL, so that two unknown times are equal.
    time = models.BigIntegerField(default=0, db_default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["person", "item", "kind", "time"], name="one_feedback")
        ]
        # Covers the rebuild's snapshot.
        indexes = [
            models.Index(
                fields=["item", "person", "kind", "value", "time"], name="feedback_by_item"
            )
        ]

    def __str__(self) -> str:
        return f"{self.person}: {self.kind} {self.item}"


class Rating(models.Model):
    """On the catalogue's own scale."""

    person = models.ForeignKey(Person, models.CASCADE, "+", db_index=False)
    item = models.ForeignKey(Item, models.CASCADE, "+", db_index=False)
    # Blank for the overall rating.
    aspect = models.CharField(max_length=MAX_KIND, blank=True)
    value = models.FloatField()
    # As for Feedback.
    time = models.BigIntegerField(default=0, db_default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["person", "item", "aspect"], name="one_rating")
        ]
        indexes = [
            models.Index(
                fields=["item", "aspect", "person", "value", "time"], name="rating_by_item"
            )
        ]

    def __str__(self) -> str:
        return f"{self.person} rates {self.item}"


class Taste(models.Model):
    """What a person has told the recommender about themselves."""

    person = models.ForeignKey(Person, models.CASCADE, "+", db_index=False)
    catalogue = models.ForeignKey(Catalogue, models.CASCADE, "+")
    # The names of categories.
    interests = models.JSONField(default=list)
    # Words of their content profile: 1 for more of it, -1 for less.
    words = models.JSONField(default=dict)
    # The ids of items in their history that should not shape their lists.
    ignored = models.JSONField(default=list)
    # Whose choices count for more: any of "friends", "friends-of-friends" and "country".
    favoured = models.JSONField(default=list)
    # Whether their visits, reading time and posts are recorded and used.
    implicit = models.BooleanField(default=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["person", "catalogue"], name="one_taste")]

    def __str__(self) -> str:
        return f"The taste of {self.person}"
