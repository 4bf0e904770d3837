"""Starting builds, and choosing which one serves."""

from collections.abc import Callable, Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from recommender.builds import jobs, parts
from recommender.builds.prune import may_return_to_previous, prune, published_builds
from recommender.errors import Refused
from recommender.models import Build, Catalogue, Part, Viewer, domain_of
from recommender.models.domain import require_manager, require_staff


@transaction.atomic
def queue_build(key: str, trigger: Build.Trigger, names: Sequence[str] = ()) -> Build:
    """A build of these parts, or of all, that will hold every change made so far.

    It takes over from earlier parts that have not started, so that requests never pile up.
    """
    catalogue, known = Catalogue.objects.lock(domain_of(key).key), parts.recipes_of(key)
    if not (names := [name for name in names or known if name in known]):
        raise Refused(
            _("%(key)s has only these parts: %(known)s.") % {"key": key, "known": ", ".join(known)}
        )
    # Locked, so that no part can take its snapshot before the caller's change is committed.
    queued = Part.objects.filter(
        build__catalogue=catalogue, state=Part.State.QUEUED, name__in=names
    )
    waiting = {part.name: part for part in queued.select_for_update(of=["self"])}
    build = catalogue.builds.order_by("pk").last()
    if not build or set(build.parts.all()) != set(waiting.values()):
        build = catalogue.builds.create(trigger=trigger, revision=catalogue.revision)
    # A waiting part is the one that would have dropped what a privacy change withdrew.
    earlier = catalogue.builds.filter(parts__in=list(waiting.values()))
    if trigger == Build.Trigger.PRIVACY or earlier.filter(trigger=Build.Trigger.PRIVACY).exists():
        build.trigger = Build.Trigger.PRIVACY
    build.revision = catalogue.revision
    build.save()
    for name in names:
        if name in waiting:
            Part.objects.filter(pk=waiting[name].pk).update(build=build)
        else:
            parts.start(build, parts.RECIPES[name])
    catalogue.builds.filter(parts=None).delete()
    return build


def forget(key: str) -> None:
    """Something may no longer be counted: rebuild now, and then drop the builds that hold it."""
    domain_of(key).mark_changed()
    queue_build(key, Build.Trigger.PRIVACY)


def rebuild_now(actor: Viewer, key: str, trigger: Build.Trigger = Build.Trigger.STAFF) -> Build:
    require_manager(actor, key)
    return _queue_and_resume(key, trigger)


def rebuild_and_wait(
    key: str, names: Sequence[str] = (), on_progress: Callable[[Build], None] = lambda build: None
) -> Build:
    """Finish any interrupted import, and build these parts or all, in this process."""
    build = _queue_and_resume(key, Build.Trigger.COMMAND, names)

    # By id, since a later build may take over those that have not started.
    own = Part.objects.filter(pk__in=[part.pk for part in build.parts.all()])

    def finished() -> bool:
        on_progress(build)
        return not own.filter(state__in=Part.UNFINISHED).exists()

    jobs.run_here(build.catalogue, finished)
    if failed := own.filter(state=Part.State.FAILED).first():
        raise Refused(_("The build failed: %(error)s") % {"error": failed.error})
    prune(build.catalogue)
    return build


@transaction.atomic
def roll_back(actor: Viewer, key: str, build_id: int) -> None:
    """Withdraw the build that serves, so that the one before it does. Pauses the schedule."""
    require_staff(actor)
    catalogue = Catalogue.objects.lock(domain_of(key).key)
    newest, names = withdrawable(catalogue)
    if newest != build_id:
        raise Refused(_("That build is not the one in use, or there is none before it."))
    Part.objects.filter(build=build_id, name__in=names).update(state=Part.State.ROLLED_BACK)
    Catalogue.objects.filter(pk=catalogue.pk).update(schedule_paused=True)


def withdrawable(catalogue: Catalogue) -> tuple[int | None, list[str]]:
    """The newest build in use with parts whose place earlier ones could take, and those parts."""
    kept = {name: published_builds(catalogue, name) for name in parts.RECIPES}
    in_use = {name: builds[0] for name, builds in kept.items() if may_return_to_previous(builds)}
    newest = max(in_use.values(), default=None)
    return newest, [name for name, build in in_use.items() if build == newest]


@transaction.atomic
def _queue_and_resume(key: str, trigger: Build.Trigger, names: Sequence[str] = ()) -> Build:
    Catalogue.objects.filter(key=key).update(schedule_paused=False)
    return queue_build(key, trigger, names)
