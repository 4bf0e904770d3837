from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ModerationConfig(AppConfig):
    name = "commons.moderation"

    def ready(self) -> None:
        from commons.accounts.personal_data import HOLDINGS, Holding
        from commons.moderation.accounts import SITE_ACCOUNTS, sign_out
        from commons.moderation.personal_data import HOLDING
        from commons.site.navigation import STAFF_PAGES, Page
        from recommender.models import SITE_REALM
        from recommender.models.accounts import ACCOUNTS
        from recommender.people.suspension import AFTER_SUSPENSION
        from recommender.spam import own_data

        ACCOUNTS[SITE_REALM] = SITE_ACCOUNTS
        AFTER_SUSPENSION.append(sign_out)
        HOLDINGS.extend((HOLDING, Holding("spam", own_data.export, move=own_data.move)))
        STAFF_PAGES["moderation"].insert(0, Page(_("Reports"), "staff-reports"))
        STAFF_PAGES["moderation"].append(Page(_("Spam"), "spam-queue"))
        STAFF_PAGES["moderation"].append(Page(_("Suspensions"), "suspensions"))
