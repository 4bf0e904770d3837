"""Keeping disk use level, however many builds there have been."""

from recommender.builds import store
from recommender.builds.parts import RECIPES
from recommender.models import Build, Catalogue, Part

KEPT_HISTORY = 20


def prune(catalogue: Catalogue) -> None:
    """Keep the files of each serving part and of the one before it, and a short history."""
    parts = Part.objects.filter(build__catalogue=catalogue)
    published = parts.filter(state=Part.State.PUBLISHED)
    for name in RECIPES:
        builds = published_builds(catalogue, name)
        outdated = builds[2 if may_return_to_previous(builds) else 1 :]
        published.filter(name=name, build__in=outdated).update(state=Part.State.PRUNED)

    in_use = [*Part.UNFINISHED, Part.State.PUBLISHED]
    for part in parts.exclude(state__in=in_use).exclude(files={}):
        store.delete(part)
        parts.filter(pk=part.pk).update(files={})

    old = catalogue.builds.order_by("-pk").values_list("pk", flat=True)[KEPT_HISTORY:]
    for build in catalogue.builds.filter(pk__in=list(old)).exclude(parts__state__in=in_use):
        for part in build.parts.all():
            store.delete(part)
        build.delete()


def published_builds(catalogue: Catalogue, name: str) -> list[int]:
    """The builds whose part of this name is published, newest first."""
    kept = catalogue.builds.filter(parts__name=name, parts__state=Part.State.PUBLISHED)
    return list(kept.order_by("-pk").values_list("pk", flat=True))


def may_return_to_previous(builds: list[int]) -> bool:
    """Given published builds, newest first: not if the second holds what has since been erased."""
    if len(builds) < 2:
        return False
    between = Build.objects.filter(catalogue__builds=builds[0], pk__lte=builds[0], pk__gt=builds[1])
    return not between.filter(trigger=Build.Trigger.PRIVACY).exists()
