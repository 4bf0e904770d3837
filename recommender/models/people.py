"""The people whose taste is modelled."""

from typing import Any

from django.db import models
from django.utils.translation import gettext as _

from recommender.models.catalogue import MAX_KEY
from recommender.sql import compiled

SITE_REALM = "site"
MAX_NAME = 100


class Person(models.Model):
    """Someone with a history. They may have an account, or be known only from an import."""

    realm = models.CharField(max_length=64)
    key = models.CharField(max_length=MAX_KEY)
    name = models.CharField(max_length=MAX_NAME, blank=True, default="", db_default="")
    # Such as country, languages and age_band. All are optional.
    attributes = models.JSONField(default=dict, db_default={})
    # Counts in no model and shows in no list, until staff lift it.
    suspended = models.BooleanField(default=False, db_default=False)

    class Meta:
        constraints = [models.UniqueConstraint("key", "realm", name="person_key")]
        indexes = [
            models.Index(fields=["id"], condition=models.Q(suspended=True), name="suspended_people")
        ]

    def __str__(self) -> str:
        # Never the key: an imported one may be an address or a student number.
        return self.name or _("Member %(number)s") % {"number": self.pk}


def suspended_people() -> models.QuerySet[Person, Any]:
    """Their ids, as a subquery. Excluding these few is far cheaper than a join."""
    return Person.objects.filter(suspended=True).values("pk")


class Block(models.Model):
    """`person` wants nothing to do with `blocked`, who is not told."""

    person = models.ForeignKey(Person, models.CASCADE, "blocks", db_index=False)
    blocked = models.ForeignKey(Person, models.CASCADE, "+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["person", "blocked"], name="one_block")]

    def __str__(self) -> str:
        return f"{self.person} blocks {self.blocked}"


def kept_apart(person_id: int | None) -> set[int]:
    """The people whom this one blocks, or is blocked by."""
    return {other for pair in _blocks(person=person_id) for other in pair} - {person_id}


@compiled
def _blocks(*, person: int | None) -> models.QuerySet[Any, Any]:
    either = models.Q(person=person) | models.Q(blocked=person)
    return Block.objects.filter(either).values_list("person", "blocked")
