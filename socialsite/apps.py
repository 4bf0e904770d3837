import os

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "socialsite"

    def ready(self) -> None:
        # Celery's default app reads this, so only a process that sends a task imports Celery.
        os.environ["CELERY_CONFIG_MODULE"] = "socialsite.celeryconfig"
