import os

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from commons.site.navigation import STAFF_PAGES, Page


class SiteConfig(AppConfig):
    name = "socialsite"

    def ready(self) -> None:
        # Celery's default app reads this, so only a process that sends a task imports Celery.
        os.environ["CELERY_CONFIG_MODULE"] = "socialsite.celeryconfig"
        # The engine cannot reach the site's menus, which lie above it.
        STAFF_PAGES["site"].append(Page(_("Imports"), "imports"))
        STAFF_PAGES["recommender"].append(Page(_("Builds"), "builds"))
        STAFF_PAGES["recommender"].append(Page(_("Evaluation"), "evaluation"))
