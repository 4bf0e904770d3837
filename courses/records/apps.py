from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class RecordsConfig(AppConfig):
    name = "courses.records"

    def ready(self) -> None:
        from commons.accounts.personal_data import HOLDINGS
        from commons.moderation.registry import AFTER_SUSPENSION
        from commons.site.navigation import COURSE_PAGES, Page
        from courses.catalogue.following import FOLLOWERS
        from courses.catalogue.models import CATALOGUE
        from courses.records import counting, importing, personal_data
        from recommender.importing.kinds import KINDS

        KINDS[CATALOGUE][importing.TRANSCRIPTS.name] = importing.TRANSCRIPTS
        HOLDINGS.append(personal_data.HOLDING)
        AFTER_SUSPENSION.append(counting.after_suspension)
        FOLLOWERS.append(counting.follow)
        COURSE_PAGES.append(Page(_("My record"), "record"))
