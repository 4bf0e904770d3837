"""What people did with the cards that they were shown."""

from django.db import models

from recommender.models.catalogue import Item


class Event(models.Model):
    """A visitor saw or opened `item` on the grid of `place`. Once a day at most, by constraint."""

    class Kind(models.IntegerChoices):
        VIEW = 0
        CLICK = 1

    class Source(models.IntegerChoices):
        COMPUTED = 0
        PINNED = 1
        FALLBACK = 2

    # Written later and in bulk, so a deleted item must not make the database refuse the rest.
    item = models.ForeignKey(Item, models.CASCADE, "+", db_index=False, db_constraint=False)
    place = models.ForeignKey(Item, models.DO_NOTHING, "+", db_index=False, db_constraint=False)
    # Days since 1970, in UTC.
    day = models.IntegerField(db_index=True)
    kind = models.SmallIntegerField(choices=Kind)
    # A keyed hash, of a person's id or of an address and a browser.
    visitor = models.BigIntegerField()
    # Of a view: why the card was there and where, from 0, when first shown that day.
    source = models.SmallIntegerField(choices=Source, null=True)
    position = models.SmallIntegerField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["item", "day", "place", "kind", "visitor"], name="once_a_day"
            )
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} of {self.item_id} on {self.place_id}"
