"""Jobs with leases.

A broker's message only says "there is work". Whoever claims a row renews its lease while working;
when the renewals stop, the job is free again. So a lost message, a duplicate or a killed worker
costs time and nothing else.
"""

import logging
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db import DatabaseError, connection, transaction
from django.db.models import F
from django.utils import timezone

from recommender.errors import StorageDown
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
    """The jobs that could start now, in a fair order.

    The catalogue with the fewest jobs running goes first, and of several, the one whose last turn
    was longest ago. None gets more than JOBS_PER_CATALOGUE.
    """
    waiting = list(Job.objects.claimable().in_turn().values_list("pk", "catalogue"))
    if not waiting:
        return []
    busy = Counter(Job.objects.running().values_list("catalogue", flat=True))
    places = {}
    for pk, catalogue in waiting:
        busy[catalogue] += 1
        if busy[catalogue] <= settings.JOBS_PER_CATALOGUE:
            places[pk] = busy[catalogue]
    return sorted(places, key=places.__getitem__)


def run(job_id: int) -> bool:
    """Do the job if it is free, and say whether it was."""
    if (job := _claim(job_id)) is None:
        return False
    if job.attempt > MAX_ATTEMPTS:
        _finish(job, Job.State.FAILED, error="Its worker stopped every time. Is memory short?")
        return True
    start = time.monotonic()
    try:
        perform(job, JOB_KINDS[job.kind].work)
        facts = {"job": job.pk, "kind": job.kind, "catalogue": job.catalogue.key}
        facts |= {"part": job.part and job.part.name, "seconds": round(time.monotonic() - start, 3)}
        log.info("Finished %s of %s in %s s", job, job.catalogue, facts["seconds"], extra=facts)
    except StorageDown:
        raise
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
    except StorageDown as error:
        # No fault of the job's, so the attempt does not count. The rest of its lease is a pause.
        _held(job).update(attempt=job.attempt - 1, lease_until=_lease_end(), error=str(error))
        raise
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


@transaction.atomic
def _claim(job_id: int) -> Job | None:
    job = Job.objects.select_related("catalogue").filter(pk=job_id).first()
    if job is None:
        return None
    # The update locks the catalogue, so that two workers cannot both take its last place.
    Catalogue.objects.filter(pk=job.catalogue_id).update(last_turn=timezone.now())
    own = Job.objects.filter(catalogue=job.catalogue_id)
    if own.running().count() >= settings.JOBS_PER_CATALOGUE:
        return None
    claim = {"state": Job.State.RUNNING, "attempt": F("attempt") + 1, "lease_until": _lease_end()}
    if not own.claimable().filter(pk=job_id).update(**claim):
        return None
    return own.select_related("catalogue", "part").get(pk=job_id)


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
