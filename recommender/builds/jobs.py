"""Jobs with leases.

A broker's message only says "look at this row". Whoever claims the row renews its lease while
working; when the renewals stop, the job is free again. So a lost message, a duplicate or a killed
worker costs time and nothing else.
"""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db import DatabaseError, connection, transaction
from django.db.models import F
from django.utils import timezone

from recommender.models import Catalogue, Job
from recommender.models.builds import STUDIES, JobQuerySet

MAX_ATTEMPTS = 5

log = logging.getLogger(__name__)

Result = dict[str, Any]


@dataclass(frozen=True)
class JobKind:
    # Does the job outside any transaction. It may be cut short and run again.
    work: Callable[[Job], Result]
    # Runs in the transaction that marks the job as done or failed.
    settle: Callable[[Job], None]


JOB_KINDS: dict[str, JobKind] = {}


def due() -> list[int]:
    """The jobs that need a message sent now. They will not be due again for one lease."""
    waiting = Job.objects.claimable().filter(lease_until__lte=timezone.now())
    ids = list(waiting.in_turn().values_list("pk", flat=True))
    waiting.filter(pk__in=ids).update(state=Job.State.QUEUED, lease_until=_lease_end())
    return ids


def run(job_id: int) -> bool:
    """Do the job if it is free, and say whether it was."""
    with transaction.atomic():
        free = Job.objects.claimable().filter(pk=job_id)
        if not free.update(
            state=Job.State.RUNNING, attempt=F("attempt") + 1, lease_until=_lease_end()
        ):
            return False
        job = Job.objects.select_related("catalogue", "part").get(pk=job_id)
    if job.attempt > MAX_ATTEMPTS:
        _finish(job, Job.State.FAILED, error="Its worker stopped every time. Is memory short?")
        return True
    try:
        perform(job, JOB_KINDS[job.kind].work)
    except Exception:
        log.exception("Attempt %d of %s failed", job.attempt, job)
    return True


def run_here(catalogue: Catalogue, finished: Callable[[], bool]) -> None:
    """Do the catalogue's imports and builds here, beside any workers, until `finished()`."""
    while not finished():
        job = catalogue.jobs.claimable().exclude(kind__in=STUDIES).in_turn().first()
        if job is None or not run(job.pk):
            time.sleep(0.1)


def begin(catalogue: Catalogue, kind: str, arguments: dict[str, Any]) -> Job:
    """A new job that the caller holds, to `perform` at once."""
    return Job.objects.create(
        catalogue=catalogue,
        kind=kind,
        arguments=arguments,
        state=Job.State.RUNNING,
        attempt=1,
        lease_until=_lease_end(),
    )


def perform(job: Job, work: Callable[[Job], Result]) -> None:
    """Work on a job that the caller holds. After an error it is free for another attempt."""
    try:
        with _renewing(job):
            result = work(job)
    except BaseException as error:
        cause = f"{type(error).__name__}: {error}"
        if job.attempt < MAX_ATTEMPTS:
            _held(job).update(state=Job.State.QUEUED, lease_until=timezone.now(), error=cause)
        else:
            _finish(job, Job.State.FAILED, error=cause)
        raise
    _finish(job, Job.State.DONE, result=result)


def report(job: Job, so_far: Result) -> bool:
    """Show how far the work has come, and say whether the job is still the caller's."""
    return bool(_held(job).update(result=so_far))


def _finish(job: Job, state: Job.State, result: Result | None = None, error: str = "") -> None:
    job.state, job.result, job.error = state, result or {}, error
    with transaction.atomic():
        # One at a time per catalogue, so that exactly one job sees that it was the last.
        Catalogue.objects.lock(job.catalogue.key)
        if _held(job).update(state=job.state, result=job.result, error=job.error):
            JOB_KINDS[job.kind].settle(job)


def _held(job: Job) -> JobQuerySet:
    """The job's row, unless it was cancelled or a later attempt has taken over."""
    return Job.objects.unfinished().filter(pk=job.pk, attempt=job.attempt)


@contextmanager
def _renewing(job: Job) -> Iterator[None]:
    done = threading.Event()

    def renew() -> None:
        while not done.wait(settings.JOB_LEASE_SECONDS / 4):
            try:
                _held(job).update(state=Job.State.RUNNING, lease_until=_lease_end())
            except DatabaseError:
                log.warning("Could not renew the lease of %s", job, exc_info=True)
            finally:
                connection.close()

    thread = threading.Thread(target=renew, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def _lease_end() -> datetime:
    return timezone.now() + timedelta(seconds=settings.JOB_LEASE_SECONDS)
