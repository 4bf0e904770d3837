"""A developer's request and the list of their catalogues. Deleting the account deletes those."""

from typing import Any

from commons.accounts.personal_data import Holding
from developers.models import QUOTAS, Developer
from recommender.models import Person, Viewer
from recommender.tenants.removal import remove


def _export(person: Person) -> dict[str, Any] | None:
    facts = Developer.objects.filter(person=person).values("purpose", "state", "asked", *QUOTAS)
    found = facts.first()
    return found and {**found, "catalogues": list(person.catalogues.values("key", "title"))}


def _erase(person: Person) -> None:
    for catalogue in person.catalogues.all():
        remove(Viewer(person.pk, manages=catalogue.key), catalogue.key)


HOLDING = Holding("developer", _export, _erase)
