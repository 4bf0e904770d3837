"""Celery's side of the jobs. Only workers talk to the broker, so pages work while it is down."""

from celery import shared_task

from recommender.builds import jobs, schedule
from recommender.experiments.upkeep import roll_up
from recommender.importing import uploads
from recommender.search import upkeep
from recommender.serving import attribution


@shared_task(name="recommender.tick")
def tick() -> None:
    schedule.tick()
    attribution.prune()
    roll_up()
    _send_due()
    upkeep.purge()
    uploads.discard_stale()


@shared_task(name="recommender.run_job")
def run_job(job_id: int) -> None:
    if jobs.run(job_id):
        _send_due()


def _send_due() -> None:
    for job_id in jobs.due():
        run_job.delay(job_id)
