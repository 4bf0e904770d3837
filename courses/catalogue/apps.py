from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class CatalogueConfig(AppConfig):
    name = "courses.catalogue"

    def ready(self) -> None:
        from commons.site.navigation import STAFF_PAGES, Page
        from courses.catalogue.distributions import refresh_gpa
        from courses.catalogue.following import FOLLOWERS
        from courses.catalogue.importing.courses import COURSES, ITEMS
        from courses.catalogue.importing.equivalents import EQUIVALENTS
        from courses.catalogue.importing.evaluations import EVALUATIONS
        from courses.catalogue.importing.grades import GRADES
        from courses.catalogue.importing.sections import SECTIONS
        from courses.catalogue.importing.terms import TERMS
        from courses.catalogue.models import CATALOGUE
        from recommender.importing.kinds import KINDS

        for kind in (COURSES, ITEMS, EQUIVALENTS, TERMS, SECTIONS, GRADES, EVALUATIONS):
            KINDS[CATALOGUE][kind.name] = kind
        STAFF_PAGES["courses"].append(Page(_("Catalogue"), "staff-courses"))
        FOLLOWERS.append(lambda listing_ids, course_ids: refresh_gpa(course_ids))
