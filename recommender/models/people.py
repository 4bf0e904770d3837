"""The people whose taste is modelled."""

from typing import Any

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext as _

from recommender.models.catalogue import MAX_KEY
from recommender.sql import compiled

SITE_REALM = "site"
MAX_NAME = 100
MAX_LANGUAGES = 10
AGE_BANDS = ("18-24", "25-34", "35-44", "45-54", "55-64", "65+")


class Stated(models.Func):
    """One of a Person's attributes. Its name is not bound, so that an index can match."""

    template = "(%(expressions)s ->> '%(name)s')"
    output_field = models.TextField()

    def __init__(self, name: str) -> None:
        super().__init__("attributes", name=name)

    def as_sqlite(self, compiler: Any, connection: Any, **context: Any) -> Any:
        return self.as_sql(
            compiler, connection, template="json_extract(%(expressions)s, '$.%(name)s')"
        )


class Person(models.Model):
    """Someone with a history. They may have an account, or be known only from an import."""

    realm = models.CharField(max_length=64)
    key = models.CharField(max_length=MAX_KEY)
    name = models.CharField(max_length=MAX_NAME, blank=True, default="", db_default="")
    # As imported, in lower case. Whoever proves that it is theirs may claim the history.
    email = models.EmailField(blank=True, default="", db_default="")
    # Such as country, languages and age_band. All are optional.
    attributes = models.JSONField(default=dict, db_default={})
    # Counts in no model and shows in no list, until staff lift it.
    suspended = models.BooleanField(default=False, db_default=False)
    # Is found by no search, and suggested to nobody as a person like them.
    opted_out = models.BooleanField(default=False, db_default=False)
    # The fields and attributes that were set on the site, which an import leaves alone.
    edited = models.JSONField(default=list, db_default=[])

    class Meta:
        constraints = [models.UniqueConstraint("key", "realm", name="person_key")]
        indexes = [
            models.Index(
                fields=["id"], condition=models.Q(suspended=True), name="suspended_people"
            ),
            models.Index(fields=["email"], name="person_by_address"),
            models.Index(Stated("major"), Stated("year"), name="people_by_studies"),
        ]

    def __str__(self) -> str:
        # Never the key: an imported one may be an address or a student number.
        return self.name or _("Member %(number)s") % {"number": self.pk}


def suspended_people() -> models.QuerySet[Person, Any]:
    """Their ids, as a subquery. Excluding these few is far cheaper than a join."""
    return Person.objects.filter(suspended=True).values("pk")


class Alias(models.Model):
    """The key of a history that `person` has claimed."""

    realm = models.CharField(max_length=64)
    key = models.CharField(max_length=MAX_KEY)
    person = models.ForeignKey(Person, models.CASCADE, "aliases")

    class Meta:
        constraints = [models.UniqueConstraint("realm", "key", name="alias_key")]

    def __str__(self) -> str:
        return f"A former key of {self.person}"


class Tombstone(models.Model):
    """A keyed hash of an erased person's key, so that no import brings them back."""

    digest = models.CharField(max_length=64, primary_key=True)
    # So that it goes with a deleted catalogue, whose name someone else may take.
    realm = models.CharField(max_length=64, blank=True, default="")

    def __str__(self) -> str:
        return self.digest


class FriendshipQuerySet(models.QuerySet["Friendship"]):
    def current(self) -> "FriendshipQuerySet":
        return self.filter(ended=False)

    def others(self, person_id: int) -> models.QuerySet[Any]:
        """The person's rows, each with the id at its far end as `other`."""
        other = models.Case(
            models.When(first=person_id, then="second"),
            default="first",
            output_field=models.BigIntegerField(),
        )
        either = models.Q(first=person_id) | models.Q(second=person_id)
        return self.filter(either).annotate(other=other)


class Friendship(models.Model):
    """One row for a pair, lower id first. It outlives its end, so that no import undoes that."""

    first = models.ForeignKey(Person, models.CASCADE, "+", db_index=False)
    second = models.ForeignKey(Person, models.CASCADE, "+")
    ended = models.BooleanField(default=False, db_default=False)

    objects = FriendshipQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["first", "second"], name="one_friendship"),
            models.CheckConstraint(
                condition=models.Q(first__lt=models.F("second")), name="lower_id_first"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.first} and {self.second}"

    @staticmethod
    def pair(one: int, other: int) -> dict[str, int]:
        return {"first_id": min(one, other), "second_id": max(one, other)}


def friends_of(person_id: int) -> models.QuerySet[Any, int]:
    """The ids of the person's friends, without the suspended. It also serves as a subquery."""
    friendships = Friendship.objects.current().others(person_id)
    return friendships.exclude(other__in=suspended_people()).values_list("other", flat=True)


class FriendRequest(models.Model):
    """It stays until the two are friends, so that asking again does not notify again."""

    sender = models.ForeignKey(Person, models.CASCADE, "+", db_index=False)
    recipient = models.ForeignKey(Person, models.CASCADE, "+")
    # The sender is not told: to them it is still waiting.
    declined = models.BooleanField(default=False)
    cancelled = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["sender", "recipient"], name="one_friend_request")
        ]

    def __str__(self) -> str:
        return f"{self.sender} asks {self.recipient}"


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
