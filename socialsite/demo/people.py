"""Profiles and friendships, and accounts for most of the generated people."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import timedelta

import numpy as np
from allauth.account.models import EmailAddress
from django.contrib.auth.hashers import make_password
from django.db.models import Count, Min
from django.utils import timezone
from django.utils.text import slugify

from commons.accounts.actions import friends
from commons.accounts.models import User
from communities.models import CATALOGUE, Membership
from recommender.models import SITE_REALM, Person
from recommender.models.people import AGE_BANDS, friends_of
from socialsite.demo.files import import_rows
from socialsite.demo.record import Record

# Each country's weight, and what its people speak.
COUNTRIES = {
    "US": (26, "en"),
    "BR": (14, "pt, en"),
    "IN": (13, "en, hi"),
    "GB": (10, "en"),
    "DE": (8, "de, en"),
    "CA": (6, "en, fr"),
    "MX": (6, "es, en"),
    "JP": (5, "ja, en"),
    "NG": (4, "en, yo"),
    "FR": (4, "fr, en"),
    "EE": (2, "et, en"),
}
AGE_SHARES = (0.24, 0.34, 0.21, 0.11, 0.07, 0.03)
WITH_ACCOUNTS = 0.85
FRIENDS_OF_A_SIGN_IN = 12


def add_people(record: Record, random: np.random.Generator) -> None:
    people = Person.objects.filter(realm=SITE_REALM).order_by("key")
    keys = list(people.values_list("key", flat=True))
    header = ["user", "country", "languages", "age_band"]
    import_rows(CATALOGUE, "people", header, _profiles(keys, random))
    import_rows(CATALOGUE, "friends", ["user", "friend"], _friendships(random))
    _open_accounts(np.array(keys)[random.random(len(keys)) < WITH_ACCOUNTS].tolist())

    for username in ("staff", "owner", "member"):
        user = User.objects.get(username=username)
        # Every third, so that strangers remain among the people most like them.
        *known, asker, asked = _closest(user, 3 * (FRIENDS_OF_A_SIGN_IN + 2))[::3]
        pairs = [(user.person.key, other.person.key) for other in known]
        import_rows(CATALOGUE, "friends", ["user", "friend"], pairs)
        friends.ask(asker, user.person_id)
        friends.ask(user, asked.person_id)
    _offer_a_history(User.objects.get(username="owner"))


def _profiles(keys: list[str], random: np.random.Generator) -> Iterator[list[str]]:
    weights = np.array([weight for weight, _languages in COUNTRIES.values()])
    countries = random.choice(list(COUNTRIES), len(keys), p=weights / weights.sum()).tolist()
    bands = random.choice(AGE_BANDS, len(keys), p=AGE_SHARES).tolist()
    told = random.random((len(keys), 3)) < (0.9, 0.8, 0.6)
    for key, country, band, tells in zip(keys, countries, bands, told, strict=True):
        facts = (country, COUNTRIES[country][1], band)
        yield [key, *(fact if shown else "" for fact, shown in zip(facts, tells, strict=True))]


def _friendships(random: np.random.Generator) -> Iterator[tuple[str, str]]:
    """People meet in their communities."""
    members = defaultdict(list)
    rows = Membership.objects.counted().order_by("community__key", "person__key")
    for community, key in rows.values_list("community", "person__key"):
        members[community].append(key)
    for keys in members.values():
        for one, other in random.integers(len(keys), size=(len(keys) // 3, 2)).tolist():
            if one != other:
                yield keys[one], keys[other]


def _open_accounts(keys: list[str]) -> None:
    """Nobody can sign in to these, but they can be asked to be friends."""
    people = Person.objects.filter(realm=SITE_REALM, key__in=keys, account=None, suspended=False)
    rows = people.annotate(since=Min("memberships__joined")).values_list("pk", "name", "since")
    password, lately = make_password(None), timezone.now() - timedelta(days=30)
    User.objects.bulk_create(
        (
            User(
                person_id=pk, username=slugify(name), password=password, date_joined=since or lately
            )
            for pk, name, since in rows
        ),
        ignore_conflicts=True,
    )


def _closest(user: User, count: int) -> list[User]:
    """The strangers with an account who share the most communities with the user."""
    own = user.person.memberships.counted().values("community")
    others = User.objects.filter(is_active=True, email="", person__memberships__community__in=own)
    strangers = others.exclude(person__in=friends_of(user.person_id)).select_related("person")
    return list(strangers.alias(shared=Count("pk")).order_by("-shared", "person__key")[:count])


def _offer_a_history(user: User) -> None:
    proof = {"verified": True, "primary": True}
    EmailAddress.objects.update_or_create(proof, user=user, email=user.email)
    key = "old-forum-17"
    import_rows(
        CATALOGUE, "people", ["user", "name", "email"], [[key, user.person.name, user.email]]
    )
    others = Membership.objects.counted().exclude(
        community__in=user.person.memberships.values("community")
    )
    largest = others.order_by("-community__size").values_list("community__key", flat=True)
    import_rows(CATALOGUE, "memberships", ["user", "item"], [[key, largest[0]]])
