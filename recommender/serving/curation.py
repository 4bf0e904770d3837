"""Changing a grid by hand. Choices live in tables, not in builds, so no rebuild can undo them.

The client decides who may call these, and holds a lock on the item while it does.
"""

from dataclasses import asdict, dataclass, replace
from typing import Any

from django.utils.translation import gettext as _

from recommender.errors import Refused
from recommender.models import Catalogue, Choice, Curation, Edit, Item, Person, Refusal
from recommender.models.curation import choices_of
from recommender.serving.query import NEUTRAL_DIAL, check_method
from recommender.serving.trials import default_measure

MAX_PINNED = 100
MAX_REMOVED = 1000
UNDO = "undo"


@dataclass(frozen=True)
class Curated:
    """All that has been decided about one grid."""

    pinned: list[int]
    removed: list[int]
    measure: str = ""
    dial: float | None = None
    off: bool = False

    def without(self, item_id: int) -> "Curated":
        pinned, removed = (
            [pk for pk in ids if pk != item_id] for ids in (self.pinned, self.removed)
        )
        return replace(self, pinned=pinned, removed=removed)


def current(item: Item) -> Curated:
    method: Any = Curation.objects.filter(item=item.pk).values("measure", "dial", "off").first()
    return Curated(*choices_of([item.pk])[item.pk], **(method or {}))


def change(
    item: Item, wanted: Curated, *, by: Person | None, action: str, related: Item | None = None
) -> None:
    """Make it so, and log it as `action`. Asking for what already holds logs nothing."""
    _check(item, wanted)
    wanted = replace(
        wanted,
        measure="" if wanted.measure == default_measure(item.catalogue_id) else wanted.measure,
        dial=None if wanted.dial == NEUTRAL_DIAL else wanted.dial,
    )
    before = current(item)
    if wanted == before:
        return
    method = {"measure": wanted.measure, "dial": wanted.dial, "off": wanted.off}
    Curation.objects.update_or_create(method, item_id=item.pk)
    Choice.objects.filter(item=item.pk).delete()
    positions: list[tuple[int | None, int]] = [*enumerate(wanted.pinned)]
    positions += [(None, pk) for pk in wanted.removed]
    Choice.objects.bulk_create(
        Choice(item_id=item.pk, related_id=pk, position=position) for position, pk in positions
    )
    # Pins are links, and a removal or a grid that is off takes them away.
    Catalogue.objects.filter(pk=item.catalogue_id).mark_changed()
    Edit.objects.create(item=item, person=by, action=action, related=related, before=asdict(before))


def last_edit(item: Item) -> Edit | None:
    """The one that `undo` would take back."""
    return (
        Edit.objects.filter(item=item.pk, undone=False).exclude(action=UNDO).order_by("pk").last()
    )


def undo(item: Item, edit_id: int, *, by: Person) -> None:
    """Take back the latest edit. It is named, so that a double click cannot take back two."""
    edit = last_edit(item)
    if edit is None or edit.pk != edit_id:
        if Edit.objects.filter(item=item.pk, pk=edit_id, undone=True).exists():
            return
        raise Refused(_("Only the latest change can be undone."))
    before: dict[str, Any] = edit.before
    named = Item.objects.filter(pk__in=before["pinned"] + before["removed"])
    existing = set(named.values_list("pk", flat=True))
    lists: dict[str, Any] = {
        name: [pk for pk in before[name] if pk in existing] for name in ("pinned", "removed")
    }
    change(item, Curated(**before | lists), by=by, action=UNDO, related=edit.related)
    Edit.objects.filter(pk=edit.pk).update(undone=True)


def redirect(duplicate: Item, survivor: Item) -> None:
    """What other owners decided about the duplicate now holds for the survivor."""
    decided = Choice.objects.filter(related=survivor.pk).values("item")
    choices = Choice.objects.filter(related=duplicate.pk).exclude(item=survivor.pk)
    choices.exclude(item__in=decided).update(related=survivor.pk)
    refusing = Refusal.objects.filter(place=survivor.pk).values("item")
    refusals = Refusal.objects.filter(place=duplicate.pk).exclude(item=survivor.pk)
    refusals.exclude(item__in=refusing).update(place=survivor.pk)


def _check(item: Item, wanted: Curated) -> None:
    check_method(wanted.measure or None, wanted.dial)
    named = wanted.pinned + wanted.removed
    if item.pk in named:
        raise Refused(_("Nothing can be on its own grid."))
    if len(set(named)) < len(named):
        raise Refused(_("Name each one only once, as either pinned or removed."))
    if len(wanted.pinned) > MAX_PINNED or len(wanted.removed) > MAX_REMOVED:
        raise Refused(
            _("A grid can have at most %(pinned)d pinned and %(removed)d removed.")
            % {"pinned": MAX_PINNED, "removed": MAX_REMOVED}
        )
