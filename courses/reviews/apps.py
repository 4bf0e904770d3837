from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ReviewsConfig(AppConfig):
    name = "courses.reviews"

    def ready(self) -> None:
        from commons.accounts.personal_data import HOLDINGS
        from commons.moderation.registry import REPORTABLE
        from commons.site.navigation import STAFF_PAGES, Page
        from courses.catalogue.following import FOLLOWERS
        from courses.reviews import following, personal_data, reportable

        HOLDINGS.append(personal_data.HOLDING)
        REPORTABLE.update(reportable.KINDS)
        FOLLOWERS.append(following.follow)
        STAFF_PAGES["moderation"].append(Page(_("Removed reviews"), "removed-reviews"))
