"""Deleting a catalogue. It closes at once, and the worker clears it a little at a time."""

import time
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from recommender.builds import store
from recommender.models import (
    Catalogue,
    Part,
    Person,
    Tag,
    Tombstone,
    Upload,
    Viewer,
    WorkflowVersion,
    domain_of,
)
from recommender.models.domain import require_manager
from recommender.sql import Among

# Rows to a transaction, and the seconds after which the worker turns to something else.
BATCH, SECONDS = 200, 2.0


@transaction.atomic
def remove(actor: Viewer, key: str) -> None:
    require_manager(actor, key)
    catalogue = Catalogue.objects.lock(key)
    catalogue.keys.all().delete()
    for upload in catalogue.uploads.exclude(path=""):
        upload.close(Upload.State.DISCARDED)
    # A worker that holds one of them finds that its result is not wanted.
    catalogue.jobs.all().delete()
    catalogue.state, catalogue.owner, catalogue.schedule_paused = (
        Catalogue.State.DELETED,
        None,
        True,
    )
    catalogue.save(update_fields=["state", "owner", "schedule_paused"])


def clear_removed() -> None:
    deadline = time.monotonic() + SECONDS
    for catalogue in Catalogue.objects.filter(state=Catalogue.State.DELETED):
        realm = domain_of(catalogue.key).realm
        for rows in (
            Person.objects.filter(realm=realm),
            catalogue.items.all(),
            Tag.objects.filter(realm=realm),
        ):
            while _delete_some(rows):
                if time.monotonic() > deadline:
                    return
        for part in Part.objects.filter(build__catalogue=catalogue):
            store.delete(part)
        # These name it by its key, which the next developer may take.
        Tombstone.objects.filter(realm=realm).delete()
        WorkflowVersion.objects.filter(catalogue=catalogue.key).delete()
        catalogue.delete()


def _delete_some(rows: QuerySet[Any]) -> bool:
    ids = list(rows.values_list("pk", flat=True)[:BATCH])
    return bool(ids and rows.model.objects.filter(pk__in=Among(ids)).delete())
