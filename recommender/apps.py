from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate


class RecommenderConfig(AppConfig):
    name = "recommender"

    def ready(self) -> None:
        from recommender.builds import jobs, parts
        from recommender.builds.related import RELATED
        from recommender.importing import actions as importing
        from recommender.importing import kinds, people

        jobs.JOB_KINDS[parts.STEP] = parts.STEPS
        jobs.JOB_KINDS[importing.IMPORT] = importing.IMPORTS
        kinds.COMMON_KINDS.update({kind.name: kind for kind in (people.PEOPLE, people.FRIENDS)})
        parts.RECIPES[RELATED.name] = RELATED
        post_migrate.connect(_create_catalogues, sender=self)


def _create_catalogues(apps: Any = None, **kwargs: Any) -> None:
    from django.db import connection

    from recommender.models import DOMAINS, Catalogue

    if Catalogue._meta.db_table in connection.introspection.table_names():
        for key in DOMAINS:
            Catalogue.objects.get_or_create(key=key)
