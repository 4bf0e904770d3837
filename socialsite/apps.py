from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "socialsite"

    def ready(self) -> None:
        import socialsite.celery  # noqa: F401  (tasks are sent through this app)
