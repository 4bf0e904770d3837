"""A batch of a third party's taggings: `user`, `item`, `tag` and perhaps `time`."""

from collections.abc import Mapping, Sequence
from typing import Any

from recommender.importing.feedback import stored_time
from recommender.importing.quotas import take_room
from recommender.intake.batches import writing
from recommender.intake.links import ids_by_key, no_item
from recommender.intake.rows import BadBatch
from recommender.models import Domain, Viewer
from recommender.models.domain import require_manager
from recommender.people.identity import ids_of, redirections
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
    items = ids_by_key(domain, keys)
    for index, key in enumerate(keys):
        if key not in items:
            raise BadBatch({f"taggings.{index}.item": ("unknown", no_item(key))})
    people = ids_of(domain.realm, [row["user"] for row in rows])
    return [
        actions.Given(person, items[key], row["tag"], stored_time(row.get("time")) or 0)
        for row, key, person in zip(rows, keys, people, strict=True)
        if person
    ]
