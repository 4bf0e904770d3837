"""The words that people put on items."""

import unicodedata
from functools import cache
from typing import Any
from urllib.parse import quote

from django.db import models
from django.db.models.functions import Coalesce, Concat, Repeat
from django.urls import reverse

from recommender.models.catalogue import MAX_KEY, Item
from recommender.models.domains import DOMAINS
from recommender.models.people import Person, suspended_people

MAX_TAG = 200
# What the content models read of an item, beside its title. Someone chose each tag to say what
# the item is about, so it is repeated until it weighs as much as a word of the title.
_TAGS = Repeat(Concat(models.Value("\n"), "tag_words", output_field=models.TextField()), 10)
TEXT_AND_TAGS = Concat("text", _TAGS, output_field=models.TextField())


class Tag(models.Model):
    """One spelling. Communities and courses share the site's realm, and so their tags."""

    realm = models.CharField(max_length=64)
    key = models.TextField()
    # As it was first typed.
    name = models.CharField(max_length=MAX_TAG)
    # The main tag that staff merged it into, which is never a synonym itself.
    synonym_of = models.ForeignKey("self", models.SET_NULL, "synonyms", null=True)
    # Roughly how many open items carry it. It only sorts: counts that are shown are taken live.
    reach = models.IntegerField(default=0, db_default=0)

    class Meta:
        constraints = [models.UniqueConstraint("key", "realm", name="tag_key")]
        indexes = [models.Index(fields=["realm", "-reach", "key"], name="tag_by_reach")]

    def __str__(self) -> str:
        return self.name

    @property
    def main_id(self) -> int:
        return self.synonym_of_id or self.pk

    @staticmethod
    def key_of(name: str) -> str:
        return " ".join(unicodedata.normalize("NFKC", name).casefold().split())

    @staticmethod
    def url_of(name: str) -> str:
        """The page of one of the site's tags. A name may hold anything, so it is in the query."""
        return f"{_tag_page()}?name={quote(name, safe='')}"


@cache
def _tag_page() -> str:
    return reverse("tags:tag")


def main_tag(field: str = "tag") -> Coalesce:
    """The id of the tag that the one in `field` counts as."""
    return Coalesce(f"{field}__synonym_of", field, output_field=models.BigIntegerField())


def main_of(realm: str, key: str) -> models.QuerySet[Any, Any]:
    """The id of the tag that a key counts as, as a subquery."""
    main = Coalesce("synonym_of", "pk", output_field=models.BigIntegerField())
    return Tag.objects.filter(realm=realm, key=key).values_list(main)[:1]


class TaggingQuerySet(models.QuerySet["Tagging"]):
    def counted(self) -> "TaggingQuerySet":
        """Not withdrawn, not barred under any spelling, and not by a suspended person.

        An anonymous one outlasts a suspension: staff could suspend a suspect and watch it go.
        """
        keys = [key for key, domain in DOMAINS.items() if domain.anonymous]
        on = Item.objects.filter(pk=models.OuterRef("item"), catalogue__key__in=keys)
        is_anonymous = models.Q(models.Exists(on), imported=False)
        bars = BarredTag.objects.alias(main=main_tag()).filter(
            item=models.OuterRef("item"), main=models.OuterRef("main")
        )
        standing = self.alias(main=main_tag()).filter(~models.Exists(bars), withdrawn=False)
        return standing.filter(~models.Q(person__in=suspended_people()) | is_anonymous)


class Tagging(models.Model):
    """It keeps the tag as typed, so that a merge can be undone and suggestions stay personal."""

    person = models.ForeignKey(Person, models.CASCADE, "+", db_index=False)
    item = models.ForeignKey(Item, models.CASCADE, "+", db_index=False)
    tag = models.ForeignKey(Tag, models.CASCADE, "+")
    # Unix microseconds, or 0 if unknown.
    time = models.BigIntegerField(default=0, db_default=0)
    # The row stays, so that no import brings it back.
    withdrawn = models.BooleanField(default=False, db_default=False)
    # Whether staff know of it from a file.
    imported = models.BooleanField(default=False, db_default=False)
    # The key of the merged item that it was on, to which it returns if that merge is undone.
    merged_from = models.CharField(max_length=MAX_KEY, default="", db_default="")

    objects = TaggingQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["item", "person", "tag"], name="one_tagging")
        ]
        indexes = [models.Index(fields=["person", "time"], name="tagging_by_person")]

    def __str__(self) -> str:
        return f"{self.tag} on {self.item}"


class BarredTag(models.Model):
    """An owner or staff took the tag off the item, or turned it down as a prediction."""

    item = models.ForeignKey(Item, models.CASCADE, "+", db_index=False)
    tag = models.ForeignKey(Tag, models.CASCADE, "+")
    # As for Tagging.
    merged_from = models.CharField(max_length=MAX_KEY, default="", db_default="")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["item", "tag"], name="one_barred_tag")]

    def __str__(self) -> str:
        return f"No {self.tag} on {self.item}"


class ItemTag(models.Model):
    """How many people count as putting a main tag on an item. `tags.counts` keeps it."""

    item = models.ForeignKey(Item, models.CASCADE, "tag_counts", db_index=False)
    tag = models.ForeignKey(Tag, models.CASCADE, "+", db_index=False)
    # The item's, so that a tag's few courses are found without passing its many communities.
    catalogue = models.ForeignKey("Catalogue", models.CASCADE, "+", db_index=False)
    people = models.IntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["item", "tag"], name="one_item_tag")]
        indexes = [
            models.Index(fields=["tag", "catalogue", "-people", "item"], name="items_by_tag")
        ]

    def __str__(self) -> str:
        return f"{self.tag} on {self.item}"
