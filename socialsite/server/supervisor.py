"""Runs the web server, the worker and the scheduler until it is told to stop."""

import signal
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager

from recommender.errors import Refused
from socialsite.environment import variable
from socialsite.server.address import Address
from socialsite.server.children import Child

# Python runs one at a time. The rest are for requests that wait for the database.
REQUEST_THREADS = 8
SECONDS_TO_START = 120
SECONDS_TO_STOP = 5

WEB = (
    "granian socialsite.wsgi:application --interface wsgi --no-ws --log-level error "
    f"--blocking-threads {REQUEST_THREADS} --blocking-threads-idle-timeout 600"
)
CELERY = "celery --app socialsite.celery --quiet"
WORKER = f"{CELERY} worker --pool threads --without-gossip --without-mingle --without-heartbeat"
BEAT = f"{CELERY} beat"
ROLES = ("web", "worker", "scheduler")
# So that the schedule and the grids never wait for a slow personal model.
JOBS_AT_ONCE = 2


def supervise(
    address: Address | None, roles: Collection[str], jobs: int, when_ready: Callable[[], None]
) -> None:
    """The web server runs if it has an address."""
    commands = {"worker": f"{WORKER} --concurrency {jobs}", "scheduler": BEAT}
    children: list[Child] = []
    with _stop_signals() as stopped:
        try:
            if address:
                children.append(_start_web(address))
            # The supervisor has run Django's checks.
            for name in sorted(commands.keys() & roles, reverse=True):
                children.append(Child(name, commands[name].split(), {"CELERY_SKIP_CHECKS": "1"}))
            if address:
                _wait_for(children[0], address, stopped)
            if not stopped:
                when_ready()
            while not stopped:
                for child in children:
                    child.keep_running()
                time.sleep(0.2)
        finally:
            _stop(children)


def _start_web(address: Address) -> Child:
    arguments = [*WEB.split(), "--host", address.ip, "--port", str(address.port)]
    hosts = ",".join([variable("SOCIALSITE_HOSTS"), *address.names()])
    return Child("web server", arguments, {"SOCIALSITE_HOSTS": hosts})


def _wait_for(web: Child, address: Address, stopped: list[int]) -> None:
    deadline = time.monotonic() + SECONDS_TO_START
    while not stopped and not address.answers():
        if not web.alive:
            raise Refused("The web server could not start. Its error is above.")
        if time.monotonic() > deadline:
            raise Refused(f"{address.url}/healthz did not answer within {SECONDS_TO_START} s.")
        time.sleep(0.1)


def _stop(children: list[Child]) -> None:
    """Requests may finish. A job that takes longer is cut off, and resumes at the next start."""
    for child in children:
        child.ask_to_stop()
    deadline = time.monotonic() + SECONDS_TO_STOP
    for child in children:
        child.stop_by(deadline)


@contextmanager
def _stop_signals() -> Iterator[list[int]]:
    """The signals to stop that have arrived so far."""
    arrived: list[int] = []
    wanted = [signal.SIGINT, signal.SIGTERM]
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as it is under nohup
        wanted.append(signal.SIGHUP)
    before = {each: signal.signal(each, lambda got, _: arrived.append(got)) for each in wanted}
    try:
        yield arrived
    finally:
        for each, handler in before.items():
            signal.signal(each, handler)
