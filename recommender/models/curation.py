"""What an item's owners have decided: about its grid, and about appearing in others."""

from typing import Any

from django.db import models
from django.utils import timezone

from recommender.models.catalogue import Category, Item
from recommender.models.people import Person
from recommender.sql import Among, compiled


class Curation(models.Model):
    """How an item's grid is made, where that is not the default."""

    item = models.OneToOneField(Item, models.CASCADE, primary_key=True)
    measure = models.CharField(max_length=16, blank=True)
    dial = models.FloatField(null=True)
    off = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"The grid of {self.item}"


class Choice(models.Model):
    """`related` is pinned to the item's grid at `position` or, with none, removed from it."""

    item = models.ForeignKey(Item, models.CASCADE, "choices", db_index=False)
    related = models.ForeignKey(Item, models.CASCADE, "+")
    position = models.IntegerField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["item", "related"], name="one_choice"),
            models.CheckConstraint(
                condition=~models.Q(item=models.F("related")), name="not_itself"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.related} on {self.item}"


class Edit(models.Model):
    """One change to a grid, with what it replaced, so that it can be undone."""

    item = models.ForeignKey(Item, models.CASCADE, "edits")
    person = models.ForeignKey(Person, models.SET_NULL, "+", null=True)
    action = models.CharField(max_length=16)
    related = models.ForeignKey(Item, models.SET_NULL, "+", null=True)
    before = models.JSONField()
    undone = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.action} on {self.item}"


class Refusal(models.Model):
    """Keeps the item off the grid of `place`, those in `category` or, with neither, all."""

    item = models.ForeignKey(Item, models.CASCADE, "refusals")
    place = models.ForeignKey(Item, models.CASCADE, "+", null=True)
    category = models.ForeignKey(Category, models.CASCADE, "+", null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["item", "place"], name="one_refusal_of_a_place"),
            models.UniqueConstraint(fields=["item", "category"], name="one_refusal_of_a_category"),
            models.UniqueConstraint(
                fields=["item"],
                condition=models.Q(place=None, category=None),
                name="one_refusal_of_all",
            ),
            models.CheckConstraint(
                condition=models.Q(place=None) | models.Q(category=None), name="place_or_category"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.item} refuses {self.place or self.category or 'all'}"


def choices_of(item_ids: list[int]) -> dict[int, tuple[list[int], list[int]]]:
    """For each item, the ids that are pinned to its grid, in order, and those removed from it."""
    choices: dict[int, tuple[list[int], list[int]]] = {pk: ([], []) for pk in item_ids}
    for item, related, position in _choices(ids=item_ids):
        choices[item][position is None].append(related)
    return choices


@compiled
def _choices(*, ids: list[int]) -> models.QuerySet[Any, Any]:
    choices = Choice.objects.filter(item__in=Among(ids)).order_by("position", "pk")
    return choices.values_list("item", "related", "position")
