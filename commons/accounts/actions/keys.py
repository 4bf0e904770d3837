"""Personal API keys."""

from django.db import transaction
from django.utils.translation import gettext as _

from commons.accounts.models import PersonalKey, User
from recommender.errors import Forbidden, Refused, Unknown
from recommender.people import ties
from recommender.tenants.keys import read_key_name

MAX_KEYS = 20


@transaction.atomic
def create_key(actor: User, name: str) -> tuple[PersonalKey, str]:
    """The stored row, and the key, which cannot be worked out again."""
    (person,) = ties.lock(actor.person_id)
    if person.suspended or not actor.is_active:
        raise Forbidden(_("This account is suspended or closed, so a key would not work."))
    name = read_key_name(name)
    if actor.keys.count() >= MAX_KEYS:
        raise Refused(_("An account can have %d keys. Revoke one first.") % MAX_KEYS)
    stored = PersonalKey(user=actor, name=name)
    key = PersonalKey.objects.assign_key(stored)
    stored.save(force_insert=True)
    return stored, key


def revoke_key(actor: User, prefix: str) -> None:
    deleted, _by_model = actor.keys.filter(prefix=prefix).delete()
    if not deleted:
        raise Unknown(_("You have no such key."))
