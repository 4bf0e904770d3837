"""Catalogues, and the items in them."""

import secrets
from collections.abc import Sequence
from typing import Any

from django.db import models
from django.db.models.functions import Now
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from recommender.sql import Among, compiled

MAX_KEY = 255
MAX_TITLE = 255
MAX_TEXT = 20_000
MAX_CATEGORY = 200


class CatalogueQuerySet(models.QuerySet["Catalogue"]):
    def lock(self, key: str) -> "Catalogue":
        """The catalogue, held until the transaction ends. Rows that refer to it can be added."""
        return self.select_for_update(no_key=True).get(key=key)

    def mark_changed(self, *, items: bool = False) -> None:
        """Tell the scheduler that the builds are out of date. Call it inside the write."""
        stamp = {"items_stamp": secrets.randbits(62)} if items else {}
        self.update(revision=models.F("revision") + 1, **stamp)


class Catalogue(models.Model):
    """A set of items that are recommended together."""

    class State(models.TextChoices):
        OPEN = "open"
        # Its keys open nothing, and its data is kept.
        CLOSED = "closed"
        # The worker is clearing it.
        DELETED = "deleted"

    key = models.SlugField(unique=True)
    revision = models.BigIntegerField(default=0)
    # Changes only with the items' own facts, so a client can cache what follows from those.
    items_stamp = models.BigIntegerField(default=0)
    # Set by a roll-back, so that the schedule does not undo it seconds later.
    schedule_paused = models.BooleanField(default=False)
    # The revision at which the schedule last found nothing to wait for.
    settled_revision = models.BigIntegerField(null=True)
    # When a worker last took one of its jobs. Whoever has waited longest goes next.
    last_turn = models.DateTimeField(null=True)

    # The rest is for a third party's. One that a command made has no owner.
    title = models.CharField(max_length=100, blank=True, default="", db_default="")
    owner = models.ForeignKey("Person", models.PROTECT, "catalogues", null=True)
    state = models.CharField(max_length=8, choices=State, default=State.OPEN, db_default="open")
    # Without them, the scale runs from the lowest to the highest rating given.
    scale_low = models.FloatField(null=True)
    scale_high = models.FloatField(null=True)
    # What feedback of each kind is worth: 0 is nothing, and less counts against the item.
    kinds = models.JSONField(default=dict, db_default={})
    # Quotas, where it has any.
    max_items = models.PositiveIntegerField(null=True)
    max_signals = models.PositiveIntegerField(null=True)
    requests_per_minute = models.PositiveIntegerField(null=True)
    # It has at most this many signals, if they were ever counted: see `importing.quotas`.
    signal_bound = models.BigIntegerField(null=True)

    objects = CatalogueQuerySet.as_manager()

    def __str__(self) -> str:
        return self.key

    @property
    def scale(self) -> list[float | None] | None:
        return None if self.scale_low is None else [self.scale_low, self.scale_high]


class CategoryQuerySet(models.QuerySet["Category"]):
    def named(self, catalogue_id: int, name: str) -> "Category":
        """The category of that name in any letter case, created if it is new."""
        defaults = {"name": name}
        return self.get_or_create(defaults, catalogue_id=catalogue_id, key=Category.key_of(name))[0]


class Category(models.Model):
    catalogue = models.ForeignKey(Catalogue, models.CASCADE, "categories", db_index=False)
    key = models.TextField()
    name = models.CharField(max_length=MAX_CATEGORY)

    objects = CategoryQuerySet.as_manager()

    class Meta:
        ordering = ["key"]
        constraints = [models.UniqueConstraint("key", "catalogue", name="category_key")]

    def __str__(self) -> str:
        return self.name

    @staticmethod
    def key_of(name: str) -> str:
        return " ".join(name.casefold().split())


class Item(models.Model):
    """What can be recommended. A client's own model, such as a community, extends it."""

    class Visibility(models.TextChoices):
        PUBLIC = "public", _("Public")
        MODERATED = "moderated", _("Moderated")
        PRIVATE = "private", _("Private")

    catalogue = models.ForeignKey(Catalogue, models.CASCADE, "items", db_index=False)
    key = models.CharField(max_length=MAX_KEY)
    title = models.CharField(max_length=MAX_TITLE)
    text = models.TextField(blank=True, default="", db_default="")
    # Its commonest tags, a line each, for search and the content model. `tags.counts` keeps it.
    tag_words = models.TextField(blank=True, default="", db_default="", editable=False)
    categories = models.ManyToManyField(Category, "items", blank=True)
    language = models.CharField(max_length=8, blank=True, default="", db_default="")
    visibility = models.CharField(
        max_length=16, choices=Visibility, default=Visibility.PUBLIC, db_default="public"
    )
    # A third party's `attributes`, such as a price, by which its lists are filtered and boosted.
    facts = models.JSONField(default=dict, db_default={})
    # How many people count as holding the item. The client keeps it up to date.
    size = models.IntegerField(default=0, db_default=0)
    # The fields that were changed on the site, which an import leaves alone.
    edited = models.JSONField(default=list, db_default=[])
    created = models.DateTimeField(default=timezone.now, db_default=Now())

    _names: list[str] | None = None

    class Meta:
        constraints = [models.UniqueConstraint("key", "catalogue", name="item_key")]
        indexes = [
            models.Index(fields=["catalogue", "-size", "id"], name="item_by_size"),
            models.Index(fields=["catalogue", "-created"], name="item_by_age"),
            models.Index(fields=["language", "-size", "id"], name="item_by_language"),
        ]

    def __str__(self) -> str:
        return self.title

    def category_names(self) -> list[str]:
        return categories_of(self.pk) if self._names is None else self._names

    @staticmethod
    def read_category_names(items: Sequence["Item"]) -> None:
        """For a page of items, in one query."""
        names: dict[int, list[str]] = {item.pk: [] for item in items}
        for pk, name in _category_names(items=list(names)):
            names[pk].append(name)
        for item in items:
            item._names = names[item.pk]


def categories_of(item_id: int) -> list[str]:
    """The names of an item's categories, in the order in which they were added."""
    return [name for _item, name in _category_names(items=[item_id])]


@compiled
def _category_names(*, items: list[int]) -> models.QuerySet[Any, Any]:
    links = Item.categories.through.objects.filter(item__in=Among(items)).order_by("pk")
    return links.values_list("item", "category__name")
