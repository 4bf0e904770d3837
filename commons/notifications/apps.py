from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class NotificationsConfig(AppConfig):
    name = "commons.notifications"

    def ready(self) -> None:
        from commons.accounts.personal_data import HOLDINGS
        from commons.notifications.personal_data import HOLDING
        from commons.site.navigation import SETTINGS_PAGES, Page

        HOLDINGS.append(HOLDING)
        SETTINGS_PAGES.append(Page(_("Notifications"), "notification-settings"))
