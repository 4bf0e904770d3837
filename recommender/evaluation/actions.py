"""Evaluations that staff start. Each is a job, whose row keeps its progress and its findings."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from recommender.algorithms.evaluation import SPLITS
from recommender.builds import jobs
from recommender.builds.actions import require_staff
from recommender.errors import Refused, Unknown
from recommender.evaluation import measuring
from recommender.models import Catalogue, Job, Viewer, domain_of
from recommender.models.builds import EVALUATION, JobQuerySet

KEPT = 8


class _Abandoned(Exception):
    """The job was deleted, or another worker has taken it over."""


@transaction.atomic
def start(
    actor: Viewer,
    key: str,
    methods: Sequence[str],
    split: str,
    draft: Mapping[str, Any] | None = None,
) -> Job:
    """One at a time on the whole site, so that evaluations never hold more than one worker.

    With a `draft` workflow's `source` and `parameters`, one of the methods may be "draft".
    """
    require_staff(actor)
    domain = domain_of(key)
    measuring.check(domain, methods, measuring.DEFAULT_K, draft)
    if split not in SPLITS:
        raise Refused(_("Choose the random split or the time split."))
    # Any one row would do, so long as every caller locks the same.
    Catalogue.objects.lock(Catalogue.objects.earliest("pk").key)
    wanted: dict[str, Any] = {"methods": list(dict.fromkeys(methods)), "split": split}
    wanted |= {"k": measuring.DEFAULT_K, "draft": draft}
    if running := recent(actor).unfinished().first():
        if running.catalogue.key == key and running.arguments | wanted == running.arguments:
            return running
        raise Refused(_("Another evaluation is under way. Wait for it, or cancel it."))
    arguments = {**wanted, "created": timezone.now().isoformat()}
    return domain.catalogue().jobs.create(kind=EVALUATION, arguments=arguments)


def recent(actor: Viewer) -> JobQuerySet:
    require_staff(actor)
    return Job.objects.evaluations().select_related("catalogue").order_by("-pk")


def find(actor: Viewer, job_id: int) -> Job:
    if job := recent(actor).filter(pk=job_id).first():
        return job
    raise Unknown(_("There is no such evaluation. Only the last few are kept."))


def cancel(actor: Viewer, job_id: int) -> None:
    """Its worker stops after the method in hand. One that has finished meanwhile is kept."""
    recent(actor).unfinished().filter(pk=job_id).delete()


def _work(job: Job) -> jobs.Result:
    def progress(done: int, total: int) -> None:
        if not jobs.report(job, {"done": done, "total": total}):
            raise _Abandoned

    asked: dict[str, Any] = {
        name: job.arguments.get(name) for name in ("methods", "split", "k", "draft")
    }
    try:
        return measuring.measure(domain_of(job.catalogue.key), **asked, progress=progress)._asdict()
    except Refused as refusal:  # Another attempt would end the same way.
        return {"refusal": str(refusal)}
    except _Abandoned:
        return {}


def _settle(job: Job) -> None:
    if refusal := job.result.get("refusal"):
        Job.objects.filter(pk=job.pk).update(state=Job.State.FAILED, result={}, error=refusal)
    old = Job.objects.evaluations().order_by("-pk").values_list("pk", flat=True)[KEPT:]
    Job.objects.filter(pk__in=list(old)).delete()


EVALUATIONS = jobs.JobKind(_work, _settle)
