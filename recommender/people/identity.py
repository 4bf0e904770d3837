"""One person becoming part of another, or ceasing to exist, and what their keys mean afterwards."""

import hmac
import unicodedata
from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet
from django.db.models.functions import Now
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from recommender.builds.actions import forget
from recommender.errors import Refused
from recommender.models import DOMAINS, Alias, Domain, Job, Person, Tombstone, Upload, domain_of
from recommender.models.domains import OWN_REALM
from recommender.sql import Among, compiled
from recommender.tags import following


def absorb(history: Person, heir: Person) -> None:
    """Delete `history`, whose rows have moved. Its keys now name `heir`, whose own facts stand."""
    require_no_import(heir.realm)
    offered = {name: value for name, value in history.attributes.items() if name not in heir.edited}
    heir.attributes = offered | heir.attributes
    heir.email = heir.email or history.email
    heir.save(update_fields=["attributes", "email"])
    history.aliases.update(person=heir)
    Alias.objects.create(realm=history.realm, key=history.key, person=heir)
    history.delete()
    for domain in domains_of(heir.realm):
        domain.mark_changed()


def erase(person: Person) -> None:
    """Delete the person for good. Only a keyed hash of each of their keys remains."""
    require_no_import(person.realm)
    digests = _digests(person.realm, keys_of(person))
    Tombstone.objects.bulk_create(
        [Tombstone(digest, person.realm) for digest in digests], ignore_conflicts=True
    )
    following.erase(person)
    person.delete()
    for domain in domains_of(person.realm):
        forget(domain.key)
        Upload.objects.filter(catalogue__key=domain.key).forget()


def keys_of(person: Person) -> list[str]:
    return [person.key, *person.aliases.order_by("key").values_list("key", flat=True)]


def ids_of(realm: str, keys: Sequence[str]) -> list[int]:
    """The person that each key names now, claimed or not, or 0."""
    keys = [unicodedata.normalize("NFC", key) for key in keys]
    found = dict(_named(realm=realm, keys=keys))
    return [found.get(key, 0) for key in keys]


@compiled
def _named(*, realm: str, keys: list[str]) -> QuerySet[Any, Any]:
    named = {"realm": realm, "key__in": Among(keys, text=True)}
    former = Alias.objects.filter(**named).values_list("key", "person")
    return Person.objects.filter(**named).values_list("key", "pk").union(former, all=True)


def redirections(realm: str, keys: Sequence[str]) -> dict[str, str | None]:
    """Those of the keys that are nobody's own any more: each with its heir's, or None if erased."""
    heirs = dict(Alias.objects.filter(realm=realm).values_list("key", "person__key"))
    found: dict[str, str | None] = {key: heirs[key] for key in heirs.keys() & keys} if heirs else {}
    if Tombstone.objects.exists():
        hashed = dict(zip(_digests(realm, keys), keys, strict=True))
        erased = Tombstone.objects.filter(digest__in=Among(list(hashed), text=True))
        found |= {hashed[digest]: None for digest in erased.values_list("digest", flat=True)}
    return found


def _digests(realm: str, keys: Sequence[str]) -> list[str]:
    """Keyed, because a plain hash of a student number is undone by trying them all."""
    secret = salted_hmac("tombstones", realm, algorithm="sha256").digest()
    return [hmac.digest(secret, key.encode(), "sha256").hex() for key in keys]


def domains_of(realm: str) -> list[Domain]:
    if realm.startswith(OWN_REALM):
        return [domain_of(realm.removeprefix(OWN_REALM))]
    return [domain for domain in DOMAINS.values() if domain.realm == realm]


def require_no_import(realm: str) -> None:
    """An import looks its people up once, and then writes their rows in many transactions."""
    running = Job.objects.imports().filter(state=Job.State.RUNNING, lease_until__gt=Now())
    if running.filter(catalogue__key__in=[domain.key for domain in domains_of(realm)]).exists():
        raise Refused(_("The site is importing a file. Try again in a minute."))
