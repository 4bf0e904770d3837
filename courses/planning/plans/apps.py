from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class PlansConfig(AppConfig):
    name = "courses.planning.plans"

    def ready(self) -> None:
        from commons.accounts.personal_data import HOLDINGS
        from commons.site.navigation import COURSE_PAGES, Page
        from courses.planning.plans import personal_data

        HOLDINGS.append(personal_data.HOLDING)
        COURSE_PAGES.append(Page(_("Plan"), "plans"))
