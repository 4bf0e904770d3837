"""The Celery app of workers and beat: `celery --app socialsite.celery worker`."""

import os
import warnings

from celery import Celery, signals

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "socialsite.settings")
# That warning is about pickled messages, and only JSON is accepted.
warnings.filterwarnings("ignore", "You're running the worker with superuser privileges")

app = Celery("socialsite", config_source="socialsite.celeryconfig")
app.autodiscover_tasks()


@signals.setup_logging.connect
def keep_django_logging(**_: object) -> None:
    """Celery replaces the logging configuration unless this signal has a receiver."""
