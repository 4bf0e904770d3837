from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class PromotionsConfig(AppConfig):
    name = "communities.promotions"

    def ready(self) -> None:
        from commons.site.navigation import STAFF_PAGES, Page
        from communities.merging import MOVERS
        from communities.promotions.merging import merge

        MOVERS.append(merge)
        STAFF_PAGES["communities"].append(Page(_("Promotions"), "staff-promotions"))
