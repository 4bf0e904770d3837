"""Evaluations. Each is a job, whose row keeps its progress and its findings."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from recommender.algorithms.evaluation import SPLITS
from recommender.builds import jobs, studies
from recommender.errors import Refused, Unknown
from recommender.evaluation import measuring
from recommender.models import DOMAINS, Catalogue, Job, Viewer, domain_of
from recommender.models.builds import EVALUATION, JobQuerySet
from recommender.models.domain import managed_by, require_manager


@transaction.atomic
def start(
    actor: Viewer,
    key: str,
    methods: Sequence[str],
    split: str,
    draft: Mapping[str, Any] | None = None,
) -> Job:
    """One at a time for the site, and for each third party, so that none holds a second worker.

    With a `draft` workflow's `source` and `parameters`, one of the methods may be "draft".
    """
    require_manager(actor, key)
    domain = domain_of(key)
    measuring.check(domain, methods, measuring.DEFAULT_K, draft)
    if split not in SPLITS:
        raise Refused(_("Choose the random split or the time split."))
    Catalogue.objects.lock(min(_sharing_with(key)))
    wanted: dict[str, Any] = {"methods": list(dict.fromkeys(methods)), "split": split}
    wanted |= {"k": measuring.DEFAULT_K, "draft": draft}
    busy = _("Another evaluation is under way. Wait for it, or cancel it.")
    return studies.start(domain, EVALUATION, wanted, _beside(key), busy)


def recent(actor: Viewer) -> JobQuerySet:
    return (
        Job.objects.evaluations()
        .filter(managed_by(actor))
        .select_related("catalogue")
        .order_by("-pk")
    )


def find(actor: Viewer, job_id: int) -> Job:
    if job := recent(actor).filter(pk=job_id).first():
        return job
    raise Unknown(_("There is no such evaluation. Only the last few are kept."))


def cancel(actor: Viewer, job_id: int) -> None:
    """Its worker stops after the method in hand. One that has finished meanwhile is kept."""
    recent(actor).unfinished().filter(pk=job_id).delete()


def _sharing_with(key: str) -> list[str]:
    """The site's own catalogues take turns. A third party waits for nobody else."""
    return list(DOMAINS) if key in DOMAINS else [key]


def _beside(key: str) -> JobQuerySet:
    return Job.objects.evaluations().filter(catalogue__key__in=_sharing_with(key))


def _measure(job: Job, progress: studies.Progress) -> jobs.Result:
    asked: dict[str, Any] = {
        name: job.arguments.get(name) for name in ("methods", "split", "k", "draft")
    }
    return measuring.measure(domain_of(job.catalogue.key), **asked, progress=progress)._asdict()


EVALUATIONS = studies.job_kind(_measure, _beside)
