from django.apps import AppConfig
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _


class CoursesConfig(AppConfig):
    name = "courses"

    def ready(self) -> None:
        from commons.site.navigation import COURSE_PAGES, Page
        from courses import tagging
        from courses.catalogue.following import FOLLOWERS
        from courses.domain import DOMAIN
        from courses.teaching.rights import is_teacher
        from recommender.models import DOMAINS, Viewer
        from recommender.tags.rules import RULES

        def teaches(request: HttpRequest) -> bool:
            return is_teacher(Viewer.of(request.user))

        DOMAINS[DOMAIN.key] = DOMAIN
        RULES[DOMAIN.key] = tagging.TAG_RULES
        FOLLOWERS.append(tagging.follow)
        COURSE_PAGES.extend(
            [
                Page(_("Browse"), "courses"),
                Page(_("My courses"), "my-courses", teaches),
                Page(_("Advice"), "advice"),
                Page(_("Schedule"), "schedule"),
                Page(_("Plan"), "plans"),
                Page(_("Degree"), "degree"),
                Page(_("My record"), "record"),
                Page(_("Rate courses"), "rate-courses"),
            ]
        )
