from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class DevelopersConfig(AppConfig):
    name = "developers"

    def ready(self) -> None:
        from commons.accounts.personal_data import HOLDINGS
        from commons.site.navigation import STAFF_PAGES, Page
        from developers.personal_data import HOLDING

        HOLDINGS.append(HOLDING)
        STAFF_PAGES["people"].append(Page(_("Developers"), "staff-developers"))
