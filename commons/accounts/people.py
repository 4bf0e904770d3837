"""Who can be seen, what of them, and where they stand with the viewer."""

from collections.abc import Sequence
from typing import Any

from allauth.account.models import EmailAddress
from django.db.models import Q, QuerySet, TextChoices
from django.db.models.functions import Lower
from django.utils.translation import gettext as _

from commons.accounts.models import User
from recommender.errors import Unknown
from recommender.importing.tables.countries import country_codes
from recommender.models import SITE_REALM, Block, FriendRequest, Person, Viewer
from recommender.models.people import AGE_BANDS, friends_of


class Relation(TextChoices):
    """As the viewer knows it. Being blocked or declined looks like neither."""

    SELF = "self"
    BLOCKED = "blocked"
    FRIEND = "friend"
    RECEIVED = "received"
    SENT = "sent"
    STRANGER = "stranger"
    NO_ACCOUNT = "no_account"


def find_person(viewer: Viewer, person_id: int) -> Person:
    """Only staff can tell a suspended person from one who does not exist."""
    person = Person.objects.filter(realm=SITE_REALM, pk=person_id).select_related("account").first()
    if person is None or (person.suspended and not viewer.is_staff):
        raise Unknown(_("There is no such person."))
    return person


def shown_attributes(person: Person) -> dict[str, Any]:
    """All that others see of the attributes: nothing, unless the person is here to remove it."""
    held = person.attributes if hasattr(person, "account") else {}
    return {
        "country": held["country"] if held.get("country") in country_codes() else "",
        "languages": held.get("languages", []),
        "age_band": held["age_band"] if held.get("age_band") in AGE_BANDS else "",
    }


def friends(person_id: int) -> QuerySet[Person]:
    return _by_name(friends_of(person_id))


def asking(person_id: int) -> QuerySet[Person]:
    """Those who wait for this person's answer."""
    waiting = FriendRequest.objects.filter(recipient=person_id, declined=False, cancelled=False)
    return _by_name(waiting.values("sender"))


def asked_by(person_id: int) -> QuerySet[Person]:
    sent = FriendRequest.objects.filter(sender=person_id, cancelled=False)
    return _by_name(sent.values("recipient"))


def blocked_by(person_id: int) -> QuerySet[Person]:
    return _by_name(Block.objects.filter(person=person_id).values("blocked"))


def relations(person_id: int, others: Sequence[int]) -> dict[int, Relation]:
    """Where the person stands with each of the others, in a fixed number of queries."""
    found = dict.fromkeys(others, Relation.NO_ACCOUNT)
    # Each overrides those before it.
    for relation, people in (
        (Relation.STRANGER, Person.objects.filter(account__is_active=True)),
        (Relation.SENT, asked_by(person_id)),
        (Relation.RECEIVED, asking(person_id)),
        (Relation.FRIEND, friends(person_id)),
        (Relation.BLOCKED, blocked_by(person_id)),
    ):
        ids = people.filter(pk__in=others).order_by().values_list("pk", flat=True)
        found |= dict.fromkeys(ids, relation)
    return found | ({person_id: Relation.SELF} if person_id in found else {})


def unclaimed(search: str = "") -> QuerySet[Person]:
    """The imported people who have no account, and whose key, name or address has these words."""
    people = Person.objects.filter(realm=SITE_REALM, account=None, suspended=False).order_by("pk")
    for word in search.split():
        people = people.filter(
            Q(key__icontains=word) | Q(name__icontains=word) | Q(email__icontains=word)
        )
    return people


def offered_to(user: User) -> QuerySet[Person]:
    """The histories imported under an address that the user has proved to be theirs."""
    proved = EmailAddress.objects.filter(user=user, verified=True)
    return unclaimed().filter(email__in=proved.values(address=Lower("email")))


def _by_name(ids: QuerySet[Any, Any]) -> QuerySet[Person]:
    return Person.objects.filter(pk__in=ids, suspended=False).order_by(Lower("name"), "pk")
