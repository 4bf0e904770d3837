"""Keeping disk use level, however many builds there have been."""

from collections import Counter

from recommender.builds import store
from recommender.models import Build, Catalogue, Part

KEPT_HISTORY = 20


def prune(catalogue: Catalogue) -> None:
    """Keep the files of each serving part and of the one before it, and a short history."""
    parts = Part.objects.filter(build__catalogue=catalogue)
    published = parts.filter(state=Part.State.PUBLISHED)
    names = Counter(published.values_list("name", flat=True))
    for name in (name for name, count in names.items() if count > 1):
        builds = published_builds(catalogue, name)
        outdated = builds[2 if may_return_to_previous(builds) else 1 :]
        published.filter(name=name, build__in=outdated).update(state=Part.State.PRUNED)

    for part in parts.exclude(state__in=Part.IN_USE).exclude(files={}):
        store.delete(part)
        parts.filter(pk=part.pk).update(files={})

    old = catalogue.builds.order_by("-pk").values_list("pk", flat=True)[KEPT_HISTORY:]
    for build in catalogue.builds.filter(pk__in=list(old)).exclude(parts__state__in=Part.IN_USE):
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
