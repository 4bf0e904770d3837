from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ModerationConfig(AppConfig):
    name = "commons.moderation"

    def ready(self) -> None:
        from commons.accounts.personal_data import HOLDINGS
        from commons.moderation.personal_data import HOLDING
        from commons.site.navigation import STAFF_PAGES, Page

        HOLDINGS.append(HOLDING)
        STAFF_PAGES["moderation"].insert(0, Page(_("Reports"), "staff-reports"))
        STAFF_PAGES["moderation"].append(Page(_("Suspensions"), "suspensions"))
