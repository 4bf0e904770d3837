"""Lists of communities: browsing them all, and a person's own."""

from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from commons.content.menus import options
from commons.site.paging import UncountedPage
from communities import browsing, cards, menus
from communities.browsing import ORDERS, SIZES
from communities.domain import DOMAIN
from communities.models import Community, Membership
from recommender.api.parameters import for_page
from recommender.models import ANONYMOUS, Person, Viewer
from recommender.serving.filters import categories_in_use
from recommender.sql import compiled

PAGE_SIZE = 24
HIGHLIGHTS = 8

_PARAMETERS = browsing.BrowseParameters()


@require_safe
@vary_on_headers("HX-Target")
def browse(request: HttpRequest) -> HttpResponse:
    chosen = for_page(_PARAMETERS, request.GET)
    context = _page_of_cards(request, browsing.browse(chosen)) | {
        "filtered": bool(request.GET),
        "menus": {
            **menus.for_filters(chosen),
            "size": options(
                [("", _("Any size")), *((key, size[0]) for key, size in SIZES.items())],
                chosen.get("size", ""),
            ),
            "order": options(
                ((key, order[0]) for key, order in ORDERS.items()), chosen.get("order", "")
            ),
        },
    }
    fragment = "#results" if request.headers.get("HX-Target") == "results" else ""
    return render(request, f"communities/browse.html{fragment}", context)


def highlights() -> dict[str, Any]:
    """What the home page shows to a visitor."""
    return {"largest": cards.from_rows(_largest()), "categories": categories_in_use(DOMAIN)}


def own_cards(person_id: int) -> list[dict[str, Any]]:
    return cards.from_rows(_own(person=person_id))


@compiled
def _own(*, person: int) -> QuerySet[Any, Any]:
    viewer = Viewer(person)
    joined = Membership.objects.current().of(viewer).filter(community=OuterRef("pk"))
    latest = Subquery(joined.values("joined")).desc(nulls_last=True)
    own = Community.objects.joined_by(person, viewer).filter(archived=False).order_by(latest, "pk")
    return cards.rows_for(own, viewer)[:HIGHLIGHTS]


@compiled
def _largest() -> QuerySet[Any, Any]:
    return cards.rows_for(browsing.browse({}), ANONYMOUS)[:HIGHLIGHTS]


def profile_section(request: HttpRequest, person: Person) -> dict[str, Any]:
    communities = Community.objects.joined_by(person.pk, Viewer.of(request.user))
    return _page_of_cards(request, communities.order_by("title", "pk"))


def _page_of_cards(request: HttpRequest, communities: QuerySet[Any]) -> dict[str, Any]:
    page = UncountedPage(request, cards.rows_for(communities, Viewer.of(request.user)), PAGE_SIZE)
    return {"page": page, "cards": cards.from_rows(page)}
