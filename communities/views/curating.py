"""The editor that takes the place of a community's grid, and the history of its edits."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe
from rest_framework import serializers

from commons.accounts.models import account_of
from commons.site.navigation import go_back
from commons.site.paging import UncountedPage
from communities import cards, grid_reports
from communities.actions import curating
from communities.models import CATALOGUE, Community
from communities.permissions import require_manager
from communities.views.grid import method_controls, method_in
from communities.views.lookup import find, header
from communities.views.picker import picked, picker
from recommender.api.parameters import MAX_LIMIT, ListParameters, for_page
from recommender.models import Viewer
from recommender.serving import GRID_SIZE, Query, curation, recommend

ON_ONE_CARD = {"pin": curating.pin, "remove": curating.remove, "release": curating.release}


class Move(serializers.Serializer):
    position = serializers.IntegerField(min_value=0, max_value=MAX_LIMIT)


@login_required
@require_safe
def editor(request: HttpRequest, slug: str) -> HttpResponse:
    community, viewer = find(request, slug), Viewer.of(request.user)
    require_manager(account_of(request), community)
    limit = for_page(ListParameters(), request.GET)["limit"]
    (listing,) = recommend(Query(CATALOGUE, viewer, [community.key], limit=limit))
    now, last = curation.current(community), curation.last_edit(community)
    shown = {card.item["id"] for card in listing.cards}
    context: dict[str, Any] = {
        "cards": cards.from_recommended(listing.cards),
        "more": min(limit + GRID_SIZE, MAX_LIMIT)
        if listing.next_offset and limit < MAX_LIMIT
        else 0,
        "off": now.off,
        "removed": curating.listed_among(reversed(now.removed)),
        "refusing": curating.listed_among(pk for pk in now.pinned[:limit] if pk not in shown),
        "last": grid_reports.described([last])[0] if last else None,
        "pinned": now.pinned,
    }
    context |= header(request, slug) | method_controls(listing) | picker(request, community)
    return render(request, "communities/editor.html", context)


@login_required
@require_POST
def edit_card(request: HttpRequest, slug: str, change: str) -> HttpResponse:
    community, related = find(request, slug), picked(request)
    ON_ONE_CARD[change](account_of(request), community, related)
    return _back(request, community)


@login_required
@require_POST
def move(request: HttpRequest, slug: str) -> HttpResponse:
    community, position = find(request, slug), for_page(Move(), request.POST)["position"]
    curating.move(account_of(request), community, picked(request), position)
    return _back(request, community)


@login_required
@require_POST
def choose_method(request: HttpRequest, slug: str) -> HttpResponse:
    community, values = find(request, slug), method_in(for_page(ListParameters(), request.POST))
    curating.choose_method(
        account_of(request), community, values.get("measure", ""), values.get("dial")
    )
    return _back(request, community)


@login_required
@require_POST
def switch(request: HttpRequest, slug: str, off: bool) -> HttpResponse:
    community = find(request, slug)
    curating.switch(account_of(request), community, off=off)
    return _back(request, community)


@login_required
@require_POST
def undo(request: HttpRequest, slug: str, edit_id: int) -> HttpResponse:
    community = find(request, slug)
    curating.undo(account_of(request), community, edit_id)
    return _back(request, community)


@login_required
@require_safe
def history(request: HttpRequest, slug: str) -> HttpResponse:
    community = find(request, slug)
    page = UncountedPage(request, grid_reports.edits(account_of(request), community), 30)
    context = {
        "page": page,
        "entries": grid_reports.described(page),
        "last": curation.last_edit(community),
    }
    return render(request, "communities/grid_history.html", header(request, slug) | context)


def _back(request: HttpRequest, community: Community) -> HttpResponse:
    """htmx follows this redirect too, and takes the editor from the page."""
    return go_back(request, f"{community.get_absolute_url()}curate/")
