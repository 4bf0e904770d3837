"""What a third party pins to an item's related list, and removes from it."""

from dataclasses import replace

from django.db import transaction

from recommender.errors import Refused, Unknown
from recommender.intake.links import ids_by_key, no_item
from recommender.models import Catalogue, Domain, Item, Viewer
from recommender.models.domain import require_manager
from recommender.serving import curation
from recommender.sql import Among


def curation_of(domain: Domain, key: str) -> dict[str, list[str]]:
    decided = curation.current(_item(domain, key))
    named = Item.objects.filter(pk__in=Among(decided.pinned + decided.removed))
    keys = dict(named.values_list("pk", "key"))
    return {
        "pinned": [keys[pk] for pk in decided.pinned if pk in keys],
        "removed": [keys[pk] for pk in decided.removed if pk in keys],
    }


@transaction.atomic
def curate(actor: Viewer, domain: Domain, key: str, pinned: list[str], removed: list[str]) -> None:
    """A hidden item can be pinned, and shows once it is no longer hidden."""
    require_manager(actor, domain.key)
    Catalogue.objects.lock(domain.key)
    item, ids = _item(domain, key), ids_by_key(domain, pinned + removed)
    if unknown := [each for each in pinned + removed if each not in ids]:
        raise Refused(no_item(unknown[0]))
    wanted = replace(
        curation.current(item), pinned=[ids[k] for k in pinned], removed=[ids[k] for k in removed]
    )
    # Nobody reads a program's earlier edits, and it may send thousands.
    item.edits.all().delete()
    curation.change(item, wanted, by=None, action="replace")


def _item(domain: Domain, key: str) -> Item:
    if item := Item.objects.filter(catalogue__key=domain.key, key=key).first():
        return item
    raise Unknown(no_item(key))
