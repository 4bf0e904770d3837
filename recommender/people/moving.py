"""The engine's signals follow an item that is merged into another."""

from django.db.models import Exists, OuterRef

from recommender.models import Feedback, Item, Rating, Taste


def move_signals(duplicate: Item, survivor: Item) -> None:
    """Where a person said the same kind of thing about both, the survivor's stands."""
    for model, identity in ((Feedback, ("kind", "time")), (Rating, ("aspect",))):
        same = {name: OuterRef(name) for name in ("person", *identity)}
        rows = model._default_manager.filter(item=duplicate.pk)
        rows.exclude(Exists(model._default_manager.filter(item=survivor.pk, **same))).update(
            item=survivor.pk
        )
        rows.delete()
    for taste in Taste.objects.filter(catalogue=survivor.catalogue_id).exclude(ignored=[]):
        if duplicate.pk in taste.ignored:
            taste.ignored = sorted({*taste.ignored, survivor.pk} - {duplicate.pk})
            taste.save(update_fields=["ignored"])
