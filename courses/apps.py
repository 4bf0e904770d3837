from django.apps import AppConfig


class CoursesConfig(AppConfig):
    name = "courses"

    def ready(self) -> None:
        from courses.domain import DOMAIN
        from recommender.models import DOMAINS

        DOMAINS[DOMAIN.key] = DOMAIN
