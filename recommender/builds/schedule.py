"""When a catalogue is rebuilt without being asked."""

from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from recommender.builds.actions import queue_build
from recommender.builds.parts import RECIPES
from recommender.builds.prune import prune
from recommender.builds.published import serving
from recommender.models import DOMAINS, Build, Catalogue, Part

# A catalogue rests this many times as long as its last build took, so a large one that changes
# all the time keeps the worker mostly free.
REST = 4
AFTER_FAILURE = timedelta(minutes=5)


def tick() -> None:
    for catalogue in Catalogue.objects.filter(key__in=list(DOMAINS)):
        prune(catalogue)
        if is_due(catalogue):
            queue_build(catalogue.key, Build.Trigger.SCHEDULE)


def is_due(catalogue: Catalogue) -> bool:
    if catalogue.schedule_paused or catalogue.jobs.unfinished().exists():
        return False
    last = catalogue.builds.order_by("pk").last()
    if last is None:
        return True
    parts = list(last.parts.all())
    failed = any(part.state == Part.State.FAILED for part in parts)
    rest = max(
        AFTER_FAILURE if failed else timedelta(seconds=settings.REBUILD_SECONDS),
        *(REST * part.duration for part in parts if part.duration),
        timedelta(),
    )
    if timezone.now() < last.created + rest:
        return False
    return failed or last.revision != catalogue.revision or not _serves(catalogue, last)


def _serves(catalogue: Catalogue, build: Build) -> bool:
    """False when the build's files are gone, or an upgrade has changed their format."""
    found = (serving(catalogue.key, recipe) for recipe in RECIPES.values())
    return all(part and part.build == build.pk for part in found)
