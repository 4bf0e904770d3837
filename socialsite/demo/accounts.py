"""Accounts for three of the generated people."""

import numpy as np
from django.db.models import Count
from django.utils.crypto import get_random_string

from commons.accounts.models import User
from communities.models import Membership
from recommender.models import Person
from socialsite.demo.record import Record

SHOWCASE = "python-users"
# No letter or digit that could be read as another.
ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"


def add_accounts(record: Record, random: np.random.Generator) -> None:
    owning = Membership.objects.filter(role=Membership.Role.OWNER)
    owned = owning.get(community__key=SHOWCASE)
    others = Person.objects.exclude(pk__in=owning.values("person"))
    staff, member = others.alias(joins=Count("memberships")).filter(joins=9).order_by("key")[:2]
    add_account(record, "staff", staff, "runs the site", is_staff=True)
    add_account(record, "owner", owned.person, f"owns {owned.community}")
    add_account(record, "member", member, "belongs to several communities")


def add_account(
    record: Record, username: str, person: Person, about: str, is_staff: bool = False
) -> None:
    """The password is random, and never from the seed, which anyone can read."""
    password = "-".join(get_random_string(4, ALPHABET) for _ in range(3))
    user = User.objects.filter(username=username).first() or User(username=username, person=person)
    user.email = f"{username}@example.org"
    user.is_staff = user.is_superuser = is_staff
    user.set_password(password)
    user.save()
    record.sign_ins[username] = (password, f"{person}, who {about}")
