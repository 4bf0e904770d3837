"""Making a part: its steps run as jobs, and the last one to finish publishes it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.core.files.storage import default_storage
from django.db import transaction
from django.utils import timezone

from recommender.builds import store
from recommender.builds.jobs import JobKind, Result
from recommender.models import Build, Catalogue, Domain, Job, Part, domain_of

STEP = "step"


@dataclass(frozen=True)
class Outcome:
    """What a step adds to its part, and the steps (name and arguments) that can now run."""

    arrays: store.Arrays
    details: Mapping[str, Any] = field(default_factory=dict)
    then: Sequence[tuple[str, Mapping[str, Any]]] = ()
    # Steps that wait until every other job of the part is done.
    afterwards: Sequence[tuple[str, Mapping[str, Any]]] = ()
    # The names of earlier steps' arrays that nothing needs any more.
    spent: Sequence[str] = ()


@dataclass(frozen=True)
class Recipe:
    """How to make one kind of part."""

    name: str
    # Raise it when the arrays change shape or meaning: older parts are then ignored and rebuilt.
    format: int
    # Each is called with the domain, the part so far and its arguments. The first starts.
    steps: Mapping[str, Callable[..., Outcome]]
    # The schedule waits this many times its usual interval. Patient parts also take turns,
    # so that they leave a worker free for the others.
    patience: float = 1
    # Whether the catalogue with this key has such a part.
    applies: Callable[[str], bool] = lambda key: True


RECIPES: dict[str, Recipe] = {}


def recipes_of(key: str) -> dict[str, Recipe]:
    return {name: recipe for name, recipe in RECIPES.items() if recipe.applies(key)}


def still_holds(key: str, name: str, counted: str) -> bool:
    """Such a part must be built again even when the last of what it `counted` has gone."""
    parts = Part.objects.filter(build__catalogue__key=key, name=name, state=Part.State.PUBLISHED)
    return parts.filter(**{f"details__{counted}__gt": 0}).exists()


def start(build: Build, recipe: Recipe) -> None:
    part = build.parts.create(name=recipe.name, format=recipe.format, waits=recipe.patience > 1)
    _queue(build.catalogue_id, part, [(next(iter(recipe.steps)), {})])


def _queue(catalogue_id: int, part: Part, steps: Sequence[tuple[str, Mapping[str, Any]]]) -> None:
    Job.objects.bulk_create(
        Job(catalogue_id=catalogue_id, part=part, kind=STEP, arguments={"step": step, **arguments})
        for step, arguments in steps
    )


def _work(job: Job) -> Result:
    part, arguments = job.part, dict(job.arguments)
    assert part is not None
    waiting = Part.objects.filter(pk=part.pk, state=Part.State.QUEUED)
    waiting.update(state=Part.State.RUNNING, started=timezone.now())
    step = RECIPES[part.name].steps[arguments.pop("step")]
    domain: Domain = domain_of(job.catalogue.key)
    outcome = step(domain, store.so_far(part), **arguments)
    waiting_steps = {"afterwards": outcome.afterwards} if outcome.afterwards else {}
    return {
        "files": store.save(part, outcome.arrays),
        "details": {**outcome.details, **waiting_steps},
        "then": outcome.then,
        "spent": outcome.spent,
    }


def _settle(job: Job) -> None:
    part = Part.objects.get(jobs=job)
    if job.state == Job.State.FAILED:
        part.state, part.error, part.finished = Part.State.FAILED, job.error, timezone.now()
        part.jobs.unfinished().update(state=Job.State.FAILED)
    else:
        part.files |= job.result["files"]
        part.details |= job.result["details"]
        _queue(job.catalogue_id, part, job.result["then"])
        if spent := [part.files.pop(name) for name in job.result["spent"]]:
            transaction.on_commit(lambda: [*map(default_storage.delete, spent)], robust=True)
        if not part.jobs.unfinished().exists():
            if steps := part.details.pop("afterwards", None):
                _queue(job.catalogue_id, part, steps)
            else:
                part.state, part.finished = Part.State.PUBLISHED, timezone.now()
    part.save()
    if part.finished:  # There is something to prune, or to try again.
        Catalogue.objects.filter(pk=job.catalogue_id).update(settled_revision=None)


STEPS = JobKind(_work, _settle)
