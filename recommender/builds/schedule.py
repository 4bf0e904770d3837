"""When a catalogue is rebuilt without being asked. Each part keeps its own time."""

import logging
from datetime import timedelta
from functools import lru_cache
from time import monotonic
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import F, Max
from django.utils import timezone

from recommender.builds import store
from recommender.builds.actions import queue_build
from recommender.builds.parts import Recipe, recipes_of
from recommender.builds.prune import prune
from recommender.errors import StorageDown
from recommender.models import Build, Catalogue, Part

# A part rests this many times as long as it took, so a large catalogue that changes all the time
# keeps the worker mostly free.
REST = 4
AFTER_FAILURE = timedelta(minutes=5)
# A tick costs the same however many catalogues there are: it looks at so many of those that have
# changed, and at a few of the rest, in case their files are lost. Drawing lots favours none.
CHANGED_PER_TICK, OTHERS_PER_TICK = 10, 3
# How long files that were found whole are trusted. A bucket charges for each look.
TRUST_SECONDS = 600

log = logging.getLogger(__name__)


def tick() -> None:
    drawn, settled = Catalogue.objects.order_by("?"), {"settled_revision": F("revision")}
    changed = drawn.exclude(**settled)[:CHANGED_PER_TICK]
    for catalogue in [*changed, *drawn.filter(**settled)[:OTHERS_PER_TICK]]:
        try:
            _attend(catalogue)
        except Exception as error:  # One catalogue's trouble must not hold the others up.
            is_outage = isinstance(error, StorageDown)
            log.warning("Could not attend to %s: %s", catalogue, error, exc_info=not is_outage)
            Catalogue.objects.filter(pk=catalogue.pk).update(settled_revision=None)


def _attend(catalogue: Catalogue) -> None:
    if due := due_parts(catalogue):
        queue_build(catalogue.key, Build.Trigger.SCHEDULE, due)
    if catalogue.settled_revision != catalogue.revision and _is_settled(catalogue):
        # Under the lock and before pruning, since a part that ends unsettles its catalogue.
        with transaction.atomic():
            if _is_settled(Catalogue.objects.lock(catalogue.key)):
                Catalogue.objects.filter(pk=catalogue.pk).update(settled_revision=F("revision"))
    prune(catalogue)


def _is_settled(catalogue: Catalogue) -> bool:
    """Whether only a change, or the end of a part, could give the schedule something to do."""
    latest = _latest_parts(catalogue)
    return catalogue.schedule_paused or all(
        (part := latest.get(name))
        and part.state != Part.State.FAILED
        and (part.build.revision, part.format) == (catalogue.revision, recipe.format)
        for name, recipe in recipes_of(catalogue.key).items()
    )


def due_parts(catalogue: Catalogue) -> list[str]:
    if catalogue.schedule_paused or catalogue.jobs.unfinished().imports().exists():
        return []
    latest, recipes = _latest_parts(catalogue), recipes_of(catalogue.key)
    return [name for name, each in recipes.items() if _is_due(catalogue, each, latest.get(name))]


def _latest_parts(catalogue: Catalogue) -> dict[str, Part]:
    parts = Part.objects.filter(build__catalogue=catalogue)
    newest = parts.values("name").annotate(newest=Max("pk")).values("newest")
    latest = Part.objects.filter(pk__in=newest).select_related("build").defer("files", "details")
    return {part.name: part for part in latest}


def _is_due(catalogue: Catalogue, recipe: Recipe, last: Part | None) -> bool:
    if last is None:
        return True
    if last.state in Part.UNFINISHED:
        return False
    failed = last.state == Part.State.FAILED
    interval = timedelta(seconds=settings.REBUILD_SECONDS * recipe.patience)
    rest = max(AFTER_FAILURE if failed else interval, REST * (last.duration or timedelta()))
    if timezone.now() < last.build.created + rest:
        return False
    if failed or last.build.revision != catalogue.revision:
        return True
    if last.format != recipe.format or last.state != Part.State.PUBLISHED:
        return True
    return not _is_intact(last.folder, monotonic() // TRUST_SECONDS)


@lru_cache(maxsize=10_000)
def _is_intact(folder: UUID, period: float) -> bool:
    return store.is_intact(Part.objects.get(folder=folder))
