import os

from django.apps import AppConfig
from django.db.backends.signals import connection_created
from django.utils.translation import gettext_lazy as _

from commons.site.navigation import STAFF_PAGES, Page


class SiteConfig(AppConfig):
    name = "socialsite"

    def ready(self) -> None:
        from recommender.links.actions import after_suspension
        from recommender.people.suspension import AFTER_SUSPENSION
        from recommender.tags import following
        from socialsite.services import same_key

        connection_created.connect(same_key.require)
        AFTER_SUSPENSION.append(after_suspension)
        AFTER_SUSPENSION.append(following.after_suspension)
        # Celery's default app reads this, so only a process that sends a task imports Celery.
        os.environ["CELERY_CONFIG_MODULE"] = "socialsite.celeryconfig"
        # The engine cannot reach the site's menus, which lie above it.
        STAFF_PAGES["site"].append(Page(_("Imports"), "imports"))
        STAFF_PAGES["moderation"].append(Page(_("Tags"), "tags:synonyms"))
        STAFF_PAGES["recommender"].append(Page(_("Builds"), "builds"))
        STAFF_PAGES["recommender"].append(Page(_("Evaluation"), "evaluation"))
        STAFF_PAGES["recommender"].append(Page(_("Experiments"), "experiments"))
        STAFF_PAGES["recommender"].append(Page(_("Answer keys"), "answer-report"))
        STAFF_PAGES["recommender"].append(Page(_("Workflows"), "workflows"))
