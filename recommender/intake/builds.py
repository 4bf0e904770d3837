"""A build as whoever asked for it sees it: done once all that they had sent is being served."""

from collections.abc import Sequence

from recommender.models import Build, Part

State = Part.State
STATES = (State.QUEUED, State.RUNNING, State.PUBLISHED, State.FAILED)


def states(builds: Sequence[Build]) -> dict[int, tuple[str, str]]:
    """The state and the error of each of one catalogue's builds, by id.

    A later build takes over the parts that have not started, and those still count as this one's.
    One that was published stays so when it is replaced.
    """
    if not builds:
        return {}
    since = Part.objects.filter(
        build__catalogue=builds[0].catalogue_id, build__gte=min(build.pk for build in builds)
    )
    parts = list(since.order_by("-build").values_list("build", "name", "state", "error"))
    newest = parts[0][0] if parts else 0
    found: dict[int, tuple[str, str]] = {}
    for build in builds:
        # The schedule asks only for the parts that are due.
        last = build.pk if build.trigger == Build.Trigger.SCHEDULE else newest
        own = {name: rest for pk, name, *rest in parts if build.pk <= pk <= last}
        seen = {state for state, _error in own.values()}
        if seen & set(Part.UNFINISHED):
            found[build.pk] = (State.QUEUED if seen == {State.QUEUED} else State.RUNNING, "")
        else:
            errors = [error for state, error in own.values() if state == State.FAILED]
            found[build.pk] = (State.FAILED, errors[0]) if errors else (State.PUBLISHED, "")
    return found
