"""A community's page, with its grid of related ones, and the comparison of the measures."""

from collections import Counter
from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from communities import cards, menus
from communities.domain import DOMAIN
from communities.views.lookup import header
from recommender.algorithms import STORED_MEASURES
from recommender.api.parameters import ListParameters, as_query, for_page
from recommender.clicks.counting import count_link
from recommender.models import Viewer
from recommender.serving import Listing, Query, recommend, taste
from recommender.serving.attribution import count_click
from recommender.serving.measures import WORDING
from recommender.serving.query import DEFAULT_MEASURE
from recommender.tags.box import commonest

COMPARED = 10

_PARAMETERS = ListParameters()


@require_safe
@vary_on_headers("HX-Target")
def community(request: HttpRequest, slug: str) -> HttpResponse:
    context = header(request, slug)
    values = method_in(for_page(_PARAMETERS, request.GET))
    query = as_query(DOMAIN.key, request, context["card"]["key"], values)
    query = replace(query, draws_variants=True)
    if previewing := context["is_manager"] and "preview" in request.GET:
        query = replace(query, visitor=None)
        context |= dict.fromkeys(["is_member", "is_manager", "is_owner"], False)
    count_link(DOMAIN, request)
    token = request.GET.get("via")
    if token and count_click(token, context["card"]["id"], query.visitor):
        context["card"]["token"] = token
    if context["is_noticed"] and query.visitor and query.viewer.person_id:
        taste.notice_visit(DOMAIN, query.viewer.person_id, context["card"]["id"])
    (listing,) = recommend(query)
    context |= {
        "previewing": previewing,
        "off": listing.subject.off,
        "cards": cards.from_recommended(listing.cards),
        "more": listing.continuation(request.GET.dict()),
        "variant": listing.variant,
        "continued": query.offset > 0,
    }
    if request.headers.get("HX-Target") == "more":
        return render(request, "communities/related.html#cards", context)
    context |= {
        **method_controls(listing),
        "menus": menus.for_filters(query.filters),
        "filtered": bool(query.filters),
    }
    only_grid = request.headers.get("HX-Target") == "related"
    if context["is_tagged"] and not only_grid:
        context["tags"] = commonest(context["card"]["id"])
    return render(request, f"communities/{'related' if only_grid else 'community'}.html", context)


def method_controls(listing: Listing) -> dict[str, Any]:
    """The context of communities/method_controls.html."""
    return {
        "measures": menus.for_measure(listing.subject.measure, listing.subject.linked),
        "summary": WORDING[listing.subject.measure].summary,
        "dial": "" if listing.subject.dial is None else str(listing.subject.dial),
    }


def method_in(values: dict[str, Any]) -> dict[str, Any]:
    """The form still sends the dial's position when another measure is chosen."""
    if values.get("measure", DEFAULT_MEASURE) != DEFAULT_MEASURE:
        values.pop("dial", None)
    return values


@require_safe
def compare(request: HttpRequest, slug: str) -> HttpResponse:
    context = header(request, slug)
    viewer, key = Viewer.of(request.user), context["card"]["key"]
    columns: list[dict[str, Any]] = []
    for measure in (name for name in WORDING if name in STORED_MEASURES):
        (listing,) = recommend(
            Query(DOMAIN.key, viewer, [key], measure, limit=COMPARED, pins=False)
        )
        computed = [card for card in listing.cards if card.source == "computed"]
        found = cards.from_recommended(computed)
        columns.append({"measure": measure, "wording": WORDING[measure], "cards": found})
    votes = Counter(card["id"] for column in columns for card in column["cards"])
    for column in columns:
        for card in column["cards"]:
            card["alone"] = votes[card["id"]] == 1
    context |= {
        "off": listing.subject.off,
        "columns": columns,
        "distinct": len(votes),
        "agreed": sum(count == len(columns) for count in votes.values()),
    }
    return render(request, "communities/compare.html", context)
