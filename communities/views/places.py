"""Where a community is shown, and where it refuses to be."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from commons.accounts.models import account_of
from commons.content.menus import options
from communities import cards, grid_reports
from communities.actions import refusing
from communities.domain import DOMAIN
from communities.models import Community
from communities.views.lookup import find, header
from communities.views.picker import picked, picker
from recommender.models import Category
from recommender.serving.attribution import KEPT_DAYS
from recommender.serving.filters import categories_in_use
from recommender.serving.places import MAX_PLACES


@login_required
@require_safe
def places(request: HttpRequest, slug: str) -> HttpResponse:
    actor, community = account_of(request), find(request, slug)
    refusals = refusing.refusals_of(actor, community)
    # Each keystroke in the picker asks for this page, and needs none of the figures.
    found = [] if "HX-Request" in request.headers else grid_reports.places(actor, community)
    context = {
        "places": zip(cards.from_items(place.item for place in found), found, strict=True),
        "totals": {
            "grids": sum(bool(place.position) for place in found),
            **{n: sum(getattr(place, n) for place in found) for n in ("views", "clicks", "joins")},
        },
        "any_places": bool(found),
        "most_views": max((place.views for place in found), default=0),
        "days": KEPT_DAYS,
        "limit": MAX_PLACES,
        "refusals": refusals,
        "refused": {place.pk for place in refusals.places},
        "category_options": options(((n, n) for n in categories_in_use(DOMAIN)), ""),
    }
    context |= header(request, slug) | picker(request, community)
    return render(request, "communities/places.html", context)


@login_required
@require_POST
def set_refusal(request: HttpRequest, slug: str, refused: bool) -> HttpResponse:
    community = find(request, slug)
    of: Community | Category | None = None
    if "related" in request.POST:
        of = picked(request)
    elif "category" in request.POST:
        of = refusing.category_named(community, request.POST["category"])
    refusing.set_refusal(account_of(request), community, of, refused=refused)
    return redirect("places", slug)
