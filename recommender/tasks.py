"""Celery's side of the jobs. Only workers talk to the broker, so pages work while it is down."""

import logging
from time import monotonic

from celery import shared_task
from kombu.exceptions import OperationalError

from recommender.builds import jobs, schedule
from recommender.clicks.upkeep import prune as prune_clicks
from recommender.errors import StorageDown
from recommender.experiments.upkeep import roll_up
from recommender.importing import uploads
from recommender.search import upkeep
from recommender.serving import attribution
from recommender.tenants.removal import clear_removed

# A worker takes no further job after this long, so that the ticks get their turn.
SHIFT_SECONDS = 5
# An idle worker answers a call at once. Calls that nobody is free for lapse, and never pile up.
CALL_SECONDS = 5
MAX_CALLS = 32

log = logging.getLogger(__name__)


@shared_task(name="recommender.tick")
def tick() -> None:
    schedule.tick()
    attribution.prune()
    prune_clicks()
    roll_up()
    _call(len(jobs.due()))
    upkeep.purge()
    uploads.discard_stale()
    clear_removed()


@shared_task(name="recommender.work", expires=CALL_SECONDS)
def work() -> None:
    """Take jobs in their fair order, and call other workers to those that each one frees."""
    end, due = monotonic() + SHIFT_SECONDS, jobs.due()
    try:
        while any(map(jobs.run, due)):
            known, due = set(due), jobs.due()
            _call(len(set(due) - known))
            if monotonic() > end:
                _call(bool(due))
                return
    except StorageDown as error:
        log.warning("Jobs wait for the storage: %s", error)


def _call(workers: int) -> None:
    try:
        for _ in range(min(workers, MAX_CALLS)):
            work.apply_async(retry=False)
    except OperationalError as error:  # The next tick calls again.
        log.warning("Could not call other workers: %s", error)
