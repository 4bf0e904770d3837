"""Starting builds, and choosing which one serves."""

from collections.abc import Callable

from django.db import transaction
from django.utils.translation import gettext as _

from recommender.builds import jobs, parts
from recommender.builds.prune import may_return_to_previous, prune
from recommender.errors import Forbidden, Refused
from recommender.models import Build, Catalogue, Part, Viewer, domain_of


@transaction.atomic
def queue_build(key: str, trigger: Build.Trigger) -> Build:
    """A build that will hold every change made so far. One that has not started yet will do."""
    catalogue = Catalogue.objects.lock(domain_of(key).key)
    build = catalogue.builds.order_by("pk").last()
    # Locked, so that no part can take its snapshot before the caller's change is committed.
    if build and all(part.state == Part.State.QUEUED for part in build.parts.select_for_update()):
        build.revision = catalogue.revision
        build.trigger = trigger if trigger == Build.Trigger.PRIVACY else build.trigger
        build.save()
        return build
    build = catalogue.builds.create(trigger=trigger, revision=catalogue.revision)
    for recipe in parts.RECIPES.values():
        parts.start(build, recipe)
    return build


def forget(key: str) -> None:
    """Something may no longer be counted: rebuild now, and then drop the builds that hold it."""
    domain_of(key).mark_changed()
    queue_build(key, Build.Trigger.PRIVACY)


def rebuild_now(actor: Viewer, key: str) -> Build:
    require_staff(actor)
    return _queue_and_resume(key, Build.Trigger.STAFF)


def rebuild_and_wait(key: str, on_progress: Callable[[Build], None] = lambda build: None) -> Build:
    """Finish any interrupted import, and build, in this process."""
    build = _queue_and_resume(key, Build.Trigger.COMMAND)

    def finished() -> bool:
        on_progress(build)
        return not build.parts.filter(state__in=Part.UNFINISHED).exists()

    jobs.run_here(build.catalogue, finished)
    if failed := build.parts.filter(state=Part.State.FAILED).first():
        raise Refused(_("The build failed: %(error)s") % {"error": failed.error})
    prune(build.catalogue)
    return build


@transaction.atomic
def roll_back(actor: Viewer, key: str, build_id: int) -> None:
    """Withdraw the build that serves, so that the one before it does. Pauses the schedule."""
    require_staff(actor)
    catalogue = Catalogue.objects.lock(domain_of(key).key)
    if can_roll_back(catalogue) != build_id:
        raise Refused(_("That build is not the one in use, or there is none before it."))
    published = Part.objects.filter(build=build_id, state=Part.State.PUBLISHED)
    published.update(state=Part.State.ROLLED_BACK)
    Catalogue.objects.filter(pk=catalogue.pk).update(schedule_paused=True)


def can_roll_back(catalogue: Catalogue) -> int | None:
    """The id of the build that serves, if an earlier one could take its place."""
    kept = catalogue.builds.filter(parts__state=Part.State.PUBLISHED).distinct().order_by("-pk")
    builds = list(kept.values_list("pk", flat=True))
    return builds[0] if may_return_to_previous(builds) else None


@transaction.atomic
def _queue_and_resume(key: str, trigger: Build.Trigger) -> Build:
    Catalogue.objects.filter(key=key).update(schedule_paused=False)
    return queue_build(key, trigger)


def require_staff(actor: Viewer) -> None:
    if not actor.is_staff:
        raise Forbidden(_("Only staff can manage builds."))
