from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ScheduleConfig(AppConfig):
    name = "courses.planning.schedule"

    def ready(self) -> None:
        from commons.accounts.personal_data import HOLDINGS
        from commons.site.navigation import STAFF_PAGES, Page
        from courses.planning.schedule import personal_data

        HOLDINGS.append(personal_data.HOLDING)
        STAFF_PAGES["courses"].append(Page(_("Terms"), "staff-terms"))
