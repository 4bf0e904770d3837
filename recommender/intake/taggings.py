"""A batch of a third party's taggings: `user`, `item`, `tag` and perhaps `time`."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _

from recommender.errors import Refused
from recommender.importing.feedback import stored_time
from recommender.importing.quotas import take_room
from recommender.intake.batches import writing
from recommender.models import Domain, Item, Viewer
from recommender.models.domain import require_manager
from recommender.people.identity import ids_of, redirections
from recommender.sql import Among
from recommender.tags import actions

Rows = Sequence[Mapping[str, Any]]


def add(actor: Viewer, domain: Domain, rows: Rows) -> int:
    """Returns how many are new. As in a file, a row about an erased person is left out."""
    require_manager(actor, domain.key)
    keys = list({row["user"] for row in rows})
    moved = redirections(domain.realm, keys)
    with writing(domain) as writer:
        take_room(writer.catalogue, len(rows))
        writer.people([key for key in keys if key not in moved])
        return actions.tag_for(actor, domain, _given(domain, rows))


def withdraw(actor: Viewer, domain: Domain, rows: Rows) -> int:
    require_manager(actor, domain.key)
    return actions.withdraw_for(actor, domain, _given(domain, rows))


def _given(domain: Domain, rows: Rows) -> list[actions.Given]:
    keys = domain.current_keys([row["item"] for row in rows])
    named = Item.objects.filter(catalogue__key=domain.key, key__in=Among(keys, text=True))
    items = dict(named.values_list("key", "pk"))
    if unknown := [key for key in keys if key not in items]:
        raise Refused(_("There is no item “%s”. Add it first.") % unknown[0])
    people = ids_of(domain.realm, [row["user"] for row in rows])
    return [
        actions.Given(person, items[key], row["tag"], stored_time(row.get("time")) or 0)
        for row, key, person in zip(rows, keys, people, strict=True)
        if person
    ]
