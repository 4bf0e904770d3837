"""Evaluations and simulations: slow jobs, whose rows keep their progress and their findings."""

from collections.abc import Callable
from typing import Any

from django.utils import timezone

from recommender.builds.jobs import JobKind, Result, report
from recommender.errors import Refused
from recommender.models import Domain, Job
from recommender.models.builds import JobQuerySet

KEPT = 8

# Takes how much is done, and the total.
Progress = Callable[[int, int], None]


class Abandoned(Exception):
    """The job was deleted, or another worker has taken it over."""


def report_or_stop(job: Job, **so_far: Any) -> None:
    if not report(job, so_far):
        raise Abandoned


def start(domain: Domain, kind: str, wanted: dict[str, Any], beside: JobQuerySet, busy: str) -> Job:
    """Asking twice gives one job. Any other that is under way `beside` it refuses, with `busy`."""
    if running := beside.unfinished().first():
        same = running.arguments | wanted == running.arguments
        if same and running.catalogue.key == domain.key:
            return running
        raise Refused(busy)
    arguments = {**wanted, "created": timezone.now().isoformat()}
    return domain.catalogue().jobs.create(kind=kind, arguments=arguments)


def job_kind(
    study: Callable[[Job, Progress], Result], beside: Callable[[str], JobQuerySet]
) -> JobKind:
    """Only the last few of the jobs `beside` its catalogue are kept."""

    def work(job: Job) -> Result:
        try:
            return study(job, lambda done, total: report_or_stop(job, done=done, total=total))
        except Refused as refusal:  # Another attempt would end the same way.
            return {"refusal": str(refusal)}
        except Abandoned:
            return {}

    def settle(job: Job) -> None:
        if refusal := job.result.get("refusal"):
            Job.objects.filter(pk=job.pk).update(state=Job.State.FAILED, result={}, error=refusal)
        old = beside(job.catalogue.key).order_by("-pk").values_list("pk", flat=True)[KEPT:]
        Job.objects.filter(pk__in=list(old)).delete()

    return JobKind(work, settle)
