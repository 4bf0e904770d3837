from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ProgramsConfig(AppConfig):
    name = "courses.planning.programs"

    def ready(self) -> None:
        from commons.accounts.personal_data import HOLDINGS
        from commons.site.navigation import STAFF_PAGES, Page
        from courses.catalogue.models import CATALOGUE
        from courses.planning.programs import importing, personal_data
        from recommender.importing.kinds import KINDS

        KINDS[CATALOGUE][importing.PROGRAMS.name] = importing.PROGRAMS
        HOLDINGS.append(personal_data.HOLDING)
        STAFF_PAGES["courses"].append(Page(_("Programs"), "staff-programs"))
