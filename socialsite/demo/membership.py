"""Moderated and private communities, moderators, ratings, and things that wait for an answer."""

import numpy as np
from django.db import transaction
from django.utils.text import slugify

from commons.accounts.models import User
from communities.actions import admission, details, joining, ownership, roles
from communities.models import Community, Membership, Rating
from communities.models.community import recount
from recommender.models import Person
from socialsite.demo.accounts import SHOWCASE
from socialsite.demo.record import Record

MODERATED, OWNERLESS = "django-developers", "sourdough-bakers"
SUPPER_CLUB = "Second Sunday Supper Club"
SHARE_WHO_RATE = 0.2


@transaction.atomic
def add_membership(record: Record, random: np.random.Generator) -> None:
    if Community.objects.filter(title=SUPPER_CLUB).exists():
        return
    staff, owner, member = (User.objects.get(username=n) for n in ("staff", "owner", "member"))
    showcase, moderated, ownerless = (
        Community.objects.get(key=key) for key in (SHOWCASE, MODERATED, OWNERLESS)
    )
    for moderator in _accounts_in(showcase, 2):
        roles.set_role(owner, showcase, moderator.person, Membership.Role.MODERATOR)

    joining.join(owner, moderated)
    roles.set_role(staff, moderated, owner.person, Membership.Role.OWNER)
    details.edit(owner, moderated, visibility=Community.Visibility.MODERATED)
    for newcomer in _accounts_in(showcase, 4, outside=moderated):
        joining.join(newcomer, moderated)

    founder = ownerless.memberships.get(role=Membership.Role.OWNER).person
    roles.remove(staff, ownerless, founder)
    volunteer, host, *guests = _accounts_in(ownerless, 7)
    reason = "I have hosted the Saturday bake for a year, and would like to keep the page current."
    ownership.ask_to_own(volunteer, ownerless, reason)

    supper = _private(host, SUPPER_CLUB, "One table, once a month. The host cooks.")
    for guest in (member, *guests):
        admission.invite(host, supper, guest.username)
        joining.join(guest, supper)
    admission.invite(host, supper, owner.username)
    party = _private(guests[0], "Harvest Fair Committee", "Stalls, rotas and the raffle.")
    admission.invite(guests[0], party, member.username)
    _rate(random)


def _private(host: User, title: str, text: str) -> Community:
    return details.create(host, title, text=text, visibility=Community.Visibility.PRIVATE)


def _accounts_in(community: Community, count: int, outside: Community | None = None) -> list[User]:
    """Accounts, without a password, for some of its members who own nothing."""
    people = Person.objects.filter(pk__in=community.memberships.counted().values("person"))
    people = people.filter(account=None).exclude(memberships__role__gt=Membership.Role.MEMBER)
    if outside:
        people = people.exclude(memberships__community=outside)
    return [
        User.objects.create_user(slugify(person.name), person=person)
        for person in people.order_by("-key")[:count]
    ]


def _rate(random: np.random.Generator) -> None:
    """Each community has a standing, and each rating scatters around it."""
    ids = list(Community.objects.order_by("pk").values_list("pk", flat=True))
    standing = dict(zip(ids, random.normal(4.1, 0.4, len(ids)), strict=True))
    imported = Membership.objects.counted().filter(person__account=None)
    pairs = imported.order_by("pk").values_list("person", "community")
    Rating.objects.bulk_create(
        Rating(
            person_id=person,
            community_id=community,
            stars=min(max(round(random.normal(standing[community], 0.8)), 1), 5),
        )
        for person, community in pairs
        if random.random() < SHARE_WHO_RATE
    )
    recount(ids)
