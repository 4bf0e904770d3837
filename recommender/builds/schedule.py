"""When a catalogue is rebuilt without being asked. Each part keeps its own time."""

from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from recommender.builds.actions import queue_build
from recommender.builds.parts import Recipe, recipes_of
from recommender.builds.prune import prune
from recommender.builds.published import serving
from recommender.models import Build, Catalogue, Part

# A part rests this many times as long as it took, so a large catalogue that changes all the time
# keeps the worker mostly free.
REST = 4
AFTER_FAILURE = timedelta(minutes=5)


def tick() -> None:
    for catalogue in Catalogue.objects.all():
        prune(catalogue)
        if due := due_parts(catalogue):
            queue_build(catalogue.key, Build.Trigger.SCHEDULE, due)


def due_parts(catalogue: Catalogue) -> list[str]:
    if catalogue.schedule_paused or catalogue.jobs.unfinished().imports().exists():
        return []
    recipes = recipes_of(catalogue.key)
    return [name for name, recipe in recipes.items() if _is_due(catalogue, recipe)]


def _is_due(catalogue: Catalogue, recipe: Recipe) -> bool:
    parts = Part.objects.filter(build__catalogue=catalogue, name=recipe.name)
    last = parts.select_related("build").defer("files", "details").order_by("build").last()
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
    # Its files may be gone, or an upgrade may have changed their format.
    found = serving(catalogue.key, recipe)
    return found is None or found.build != last.build_id
