from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate


class RecommenderConfig(AppConfig):
    name = "recommender"

    def ready(self) -> None:
        post_migrate.connect(_create_catalogues, sender=self)


def _create_catalogues(apps: Any = None, **kwargs: Any) -> None:
    from django.db import connection

    from recommender.models import DOMAINS, Catalogue

    if Catalogue._meta.db_table in connection.introspection.table_names():
        for key in DOMAINS:
            Catalogue.objects.get_or_create(key=key)
