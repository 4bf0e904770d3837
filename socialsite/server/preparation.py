"""What must hold before the servers start."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from filelock import FileLock, Timeout

from recommender.errors import Refused
from socialsite.celery import app


@contextmanager
def sole_server() -> Iterator[None]:
    """Hold the data folder. The system releases the lock when this process ends, in any way."""
    try:
        held = FileLock(settings.DATA_DIR / "serve.lock").acquire(blocking=False)
    except Timeout:
        raise Refused(
            f"Another socialsite is already serving {settings.DATA_DIR}. Stop that one first."
        ) from None
    with held:
        yield


def check_broker() -> None:
    try:
        with app.connection_for_write() as connection:
            connection.ensure_connection(max_retries=0)
            app.amqp.queues[app.conf.task_default_queue].bind(connection).declare()
    except Exception as error:  # each transport has errors of its own
        cause = str(error).partition("\n")[0].rstrip(".")
        raise Refused(
            f"Cannot use the job queue: {cause}. Check CELERY_BROKER_URL, "
            f"or if that is unset, delete {settings.DATA_DIR / 'broker.sqlite3'}."
        ) from None
