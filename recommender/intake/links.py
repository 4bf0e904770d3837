"""A third party's links from one item to another. Like a file's, they have no author."""

from typing import Any

from django.db import transaction
from django.db.models import Count, QuerySet
from django.utils.translation import gettext as _

from recommender.importing.quotas import require_room
from recommender.intake import rows
from recommender.intake.batches import Outcome, writing
from recommender.models import Domain, Item, Link, Viewer
from recommender.models.domain import require_manager
from recommender.sql import Among

MAX_LINKS_FROM = 200
ENDS = ("source", "target")


def links_in(domain: Domain, **ends: str) -> QuerySet[Link]:
    """`ends` narrow them to a `source` or a `target`, by key."""
    keys = {f"{end}__key": key for end, key in ends.items()}
    return Link.objects.filter(source__catalogue__key=domain.key, person=None, **keys)


def put_links(actor: Viewer, domain: Domain, batch: Any) -> Outcome:
    """Both ends must exist: a misspelt one would otherwise be recommended."""
    require_manager(actor, domain.key)
    sent = rows.read(batch, dict.fromkeys(ENDS, rows.key), ENDS, _check_ends)
    with writing(domain) as writer:
        ids = ids_by_key(domain, [row[end] for row in sent for end in ENDS])
        stored = Link.objects.filter(person=None, source__in=Among(list(ids.values())))
        counts, new = dict(stored.values_list("source").annotate(Count("pk"))), []
        known = set(stored.values_list(*ENDS))
        for index, row in enumerate(sent):
            if end := next((end for end in ENDS if row[end] not in ids), None):
                raise rows.BadBatch({f"{index}.{end}": ("unknown", no_item(row[end]))})
            if (pair := (ids[row["source"]], ids[row["target"]])) in known:
                continue
            counts[pair[0]] = counts.get(pair[0], 0) + 1
            if counts[pair[0]] > MAX_LINKS_FROM:
                advice = _("Up to %d links lead from an item. Delete some.") % MAX_LINKS_FROM
                raise rows.BadBatch({f"{index}.source": ("too_many", advice)})
            known.add(pair)
            new.append(Link(source_id=pair[0], target_id=pair[1]))
        require_room(writer.catalogue, {Link: len(new)})
        if Link.objects.bulk_create(new):
            domain.mark_changed()
    return Outcome(len(new), 0, len(sent) - len(new), 0)


@transaction.atomic
def delete_links(actor: Viewer, domain: Domain, source: str, **target: str) -> None:
    """The one to `target`, or else all that lead from `source`."""
    require_manager(actor, domain.key)
    if links_in(domain, source=source, **target).delete()[0]:
        domain.mark_changed()


def ids_by_key(domain: Domain, keys: list[str]) -> dict[str, int]:
    """Of those that exist, hidden or not."""
    items = Item.objects.filter(catalogue__key=domain.key, key__in=Among(keys, text=True))
    return dict(items.values_list("key", "pk"))


def no_item(key: str) -> str:
    return _("There is no item “%s”. Send it to items/ first.") % key


def _check_ends(row: rows.Row) -> None:
    if row["source"] == row["target"]:
        raise rows.Fault("target", "is the source itself")
