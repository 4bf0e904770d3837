from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class TeachingConfig(AppConfig):
    name = "courses.teaching"

    def ready(self) -> None:
        from commons.accounts.personal_data import HOLDINGS, Holding
        from commons.site.navigation import STAFF_PAGES, Page
        from courses.catalogue.importing.evaluations import AFTERWARDS
        from courses.reviews.eligibility import FACULTIES, Faculty
        from courses.teaching import evaluations, personal_data, rights

        AFTERWARDS.append(evaluations.refresh_departments)
        HOLDINGS.append(Holding("teaching", personal_data.export, personal_data.erase))
        FACULTIES.append(Faculty(rights.courses_of, rights.instructor_of))
        STAFF_PAGES["courses"].append(Page(_("Teachers"), "teachers"))
        STAFF_PAGES["courses"].append(Page(_("Course errors"), "catalogue-errors"))
