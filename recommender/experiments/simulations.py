"""Simulations that staff start. Each is a job, whose row keeps its progress and its findings."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from recommender.builds import jobs, studies
from recommender.errors import Unknown
from recommender.experiments import simulation
from recommender.experiments.simulation import RUNS, VISITORS, Run, Simulation
from recommender.models import Catalogue, Job, Viewer, domain_of
from recommender.models.builds import SIMULATION, JobQuerySet
from recommender.models.domain import require_staff


@transaction.atomic
def start(
    actor: Viewer,
    catalogue: str,
    methods: Sequence[str],
    visitors: int = VISITORS,
    runs: int = RUNS,
    seed: int = 0,
) -> Job:
    """One at a time on the whole site, so that simulations never hold more than one worker."""
    require_staff(actor)
    domain = domain_of(catalogue)
    simulation.check(methods, visitors, runs, seed)
    # Any one row would do, so long as every caller locks the same.
    Catalogue.objects.lock(Catalogue.objects.earliest("pk").key)
    wanted = {"methods": [*methods], "visitors": visitors, "runs": runs, "seed": seed}
    busy = _("Another simulation is under way. Wait for it to finish.")
    return studies.start(domain, SIMULATION, wanted, recent(actor), busy)


def recent(actor: Viewer) -> JobQuerySet:
    require_staff(actor)
    return Job.objects.filter(kind=SIMULATION).select_related("catalogue").order_by("-pk")


def find(actor: Viewer, job_id: int) -> Job:
    if job := recent(actor).filter(pk=job_id).first():
        return job
    raise Unknown(_("There is no such simulation. Only the last few are kept."))


def found_by(job: Job) -> Simulation | None:
    """None until it is done. Meanwhile `job.result` may hold `done` and `total`."""
    if job.state != Job.State.DONE:
        return None
    return Simulation(**job.result | {"runs": [Run(*row) for row in job.result["runs"]]})


def _simulate(job: Job, progress: studies.Progress) -> jobs.Result:
    asked = {name: job.arguments[name] for name in ("methods", "visitors", "runs", "seed")}
    return simulation.simulate(domain_of(job.catalogue.key), **asked, progress=progress)._asdict()


SIMULATIONS = studies.job_kind(_simulate, lambda key: Job.objects.filter(kind=SIMULATION))
