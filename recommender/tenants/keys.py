"""Issuing and revoking a catalogue's keys."""

from django.db import transaction
from django.utils.translation import gettext as _

from recommender.errors import Refused, Unknown
from recommender.models import Catalogue, CatalogueKey, Viewer
from recommender.models.domain import require_manager

MAX_KEY_NAME = 50
MAX_KEYS = 50


@transaction.atomic
def issue_key(actor: Viewer, catalogue: str, name: str, *, can_write: bool) -> str:
    """Only its hash is stored, so it cannot be shown again."""
    require_manager(actor, catalogue)
    locked = Catalogue.objects.lock(catalogue)
    if locked.state != Catalogue.State.OPEN:
        raise Refused(_("“%s” is closed or being deleted, so a key would not work.") % catalogue)
    if locked.owner_id and locked.keys.count() >= MAX_KEYS:
        raise Refused(_("A catalogue can have %d keys. Revoke one first.") % MAX_KEYS)
    facts = {"name": read_key_name(name), "catalogue": locked, "can_write": can_write}
    return CatalogueKey.objects.create_key(**facts)[1]


def revoke_key(actor: Viewer, catalogue: str, prefix: str) -> None:
    require_manager(actor, catalogue)
    deleted, _by_model = CatalogueKey.objects.filter(
        catalogue__key=catalogue, prefix=prefix
    ).delete()
    if not deleted:
        raise Unknown(_("The catalogue has no such key."))


def read_key_name(name: str) -> str:
    name = " ".join(name.split())
    if not (0 < len(name) <= MAX_KEY_NAME and name.isprintable()):
        raise Refused(_("Give the key a name of 1 to %d characters.") % MAX_KEY_NAME)
    return name
