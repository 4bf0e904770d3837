from typing import Any

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class CommunitiesConfig(AppConfig):
    name = "communities"

    def ready(self) -> None:
        from commons.accounts.personal_data import HOLDINGS, Holding
        from commons.accounts.profiles import PROFILE_SECTIONS, Section
        from commons.site.navigation import PEOPLE_PAGES, STAFF_PAGES, Page
        from communities import grid_data, imports, search_indexes
        from communities.discussions import registration as discussions
        from communities.domain import DOMAIN
        from communities.membership_data import MEMBERSHIP_HOLDINGS
        from communities.merging import MOVERS
        from communities.personal import merging as taste
        from communities.questions import survey
        from communities.tagging import TAG_RULES
        from recommender.importing.kinds import KINDS
        from recommender.models import DOMAINS
        from recommender.people import own_signals
        from recommender.search import INDEXES
        from recommender.tags.rules import RULES

        DOMAINS[DOMAIN.key] = DOMAIN
        RULES[DOMAIN.key] = TAG_RULES
        INDEXES.extend((search_indexes.TOPICS, search_indexes.POSTS))
        HOLDINGS.extend(MEMBERSHIP_HOLDINGS)
        STAFF_PAGES["communities"].append(Page(_("Ownership"), "ownership-requests"))
        STAFF_PAGES["communities"].append(Page(_("Duplicates"), "merge"))
        STAFF_PAGES["recommender"].append(Page(_("Open questions"), "open-questions"))
        HOLDINGS.extend((grid_data.HOLDING, survey.HOLDING))
        HOLDINGS.append(Holding("taste", own_signals.export, move=own_signals.move))
        KINDS[DOMAIN.key]["items"] = imports.COMMUNITIES
        MOVERS.extend((grid_data.merge, taste.merge))
        discussions.register()
        for kind in (imports.COMMUNITIES, imports.MEMBERSHIPS):
            KINDS[DOMAIN.key][kind.name] = kind
        PEOPLE_PAGES.insert(0, Page(_("Like you"), "people-like-you"))
        PROFILE_SECTIONS.append(Section("communities/profile_section.html", _profile_section))


def _profile_section(*args: Any) -> dict[str, Any]:
    # Imported late, so that commands start without the views.
    from communities.views.browse import profile_section

    return profile_section(*args)
