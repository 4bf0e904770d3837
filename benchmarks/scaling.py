"""Two workers against one, and how a site grows."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from .related_items import in_new_process, peak_megabytes
from .sites import Site
from .timing import Figure, seconds

ROUNDS = 3
ONE_THREAD = {f"{library}_NUM_THREADS": "1" for library in ("NUMBA", "OPENBLAS", "OMP", "MKL")}
PATIENCE_SECONDS = 600


def run(sites: dict[str, Site]) -> list[Figure]:
    """The sites are by size, the largest last."""
    figures = []
    for size, site in sites.items():
        site.command("migrate")
        took, peak, arrays = in_new_process(_growth, site)
        database = (site.folder / "site.sqlite3").stat().st_size / 1e6
        figures += [
            Figure(f"Grids in one process on one thread, {size}", took),
            Figure(f"Its peak memory, {size}", peak, unit="MB"),
            Figure(f"The grids’ arrays, {size}", arrays, unit="MB"),
            Figure(f"The database, {size}", database, unit="MB"),
        ]
    one, two = in_new_process(_workers, site)
    job = f"Two workers against one, from queueing to published grids, {size}"
    return [Figure(job, two, one, one / two, must=1.6, aim=1.9), *figures]


def _growth(site: Site) -> tuple[float, float, float]:
    os.environ.update(ONE_THREAD)
    site.set_up_here()
    from recommender.builds import store
    from recommender.builds.actions import rebuild_and_wait

    build = rebuild_and_wait("communities", ["related"])  # which also loads the kernels
    peak = peak_megabytes()
    size = sum(array.nbytes for array in store.load(build.parts.get()).arrays.values())
    return seconds(lambda: rebuild_and_wait("communities", ["related"])), peak, size / 1e6


def _workers(site: Site) -> list[float]:
    """Real Celery workers on the embedded broker. The counts take turns, each after a warm-up."""
    site.set_up_here()
    import socialsite.celery  # noqa: F401  (the app that sends tasks)

    times: dict[int, list[float]] = {1: [], 2: []}
    for _ in range(ROUNDS):
        with _worker(site):
            _build()
            times[1].append(_build())
            with _worker(site):
                _build()
                times[2].append(_build())
    return [median(times[1]), median(times[2])]


@contextmanager
def _worker(site: Site) -> Iterator[None]:
    program = Path(sys.executable).with_name("socialsite")
    command = [program, "serve", "--only", "worker", "--jobs", "1"]
    environment = site.environment | ONE_THREAD
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            server.stdout.readline()
            yield
        finally:
            server.terminate()


def _build() -> float:
    """Seconds from queueing to published. It calls a worker itself, as the next tick would."""
    from django.utils import timezone

    from recommender import tasks
    from recommender.builds.actions import queue_build
    from recommender.builds.prune import prune
    from recommender.models import Build, Part

    start = timezone.now()
    build = queue_build("communities", Build.Trigger.COMMAND, ["related"])
    tasks.work.apply_async(expires=PATIENCE_SECONDS)
    while (part := build.parts.get()).finished is None:
        if (timezone.now() - start).total_seconds() > PATIENCE_SECONDS:
            raise RuntimeError("The workers did not finish.")
        time.sleep(0.5)
    if part.state != Part.State.PUBLISHED:
        raise RuntimeError(part.error)
    prune(build.catalogue)
    return (part.finished - start).total_seconds()
