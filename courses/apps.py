from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class CoursesConfig(AppConfig):
    name = "courses"

    def ready(self) -> None:
        from commons.site.navigation import COURSE_PAGES, Page
        from courses.domain import DOMAIN
        from recommender.models import DOMAINS

        DOMAINS[DOMAIN.key] = DOMAIN
        COURSE_PAGES.insert(0, Page(_("Browse"), "courses"))
