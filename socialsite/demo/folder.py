"""Keeps the demo apart from real data. This runs before the settings are read."""

import os

from django.core.exceptions import ImproperlyConfigured

from socialsite import data_folder
from socialsite.environment import variable

# Marks a folder as a demo's, and records what has been generated in it.
RECORD = "demo.json"

REAL_SITE_VARIABLES = (
    "CELERY_BROKER_READ_URL",
    "CELERY_BROKER_URL",
    "CELERY_BROKER_WRITE_URL",
    "DATABASE_URL",
    "EMAIL_URL",
    "SOCIALSITE_SECRET_KEY",
    "SOCIALSITE_STORAGE_URL",
)


def switch_to_demo() -> None:
    wanted = data_folder.absolute(variable("SOCIALSITE_DEMO_DIR") or "socialsite-demo")
    folder = data_folder.prepare(wanted, named_by="SOCIALSITE_DEMO_DIR")
    record = folder / RECORD
    if not record.exists():
        if folder == data_folder.location() or any(folder.iterdir()):
            raise ImproperlyConfigured(
                f"The demo needs a folder of its own, and {folder} is for other data. "
                "Set SOCIALSITE_DEMO_DIR to a new or empty folder."
            )
        record.touch(mode=0o600)
    os.environ["SOCIALSITE_DATA_DIR"] = str(folder)
    for name in REAL_SITE_VARIABLES:
        os.environ.pop(name, None)


def is_switched() -> bool:
    """Whether this process uses a demo's folder, and no real site's services."""
    marked = (data_folder.location() / RECORD).exists()
    return marked and not any(map(variable, REAL_SITE_VARIABLES))
