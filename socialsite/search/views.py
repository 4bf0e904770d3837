"""The search page, and the list under the navigation's box."""

from functools import partial
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from commons.site.paging import Found, UncountedPage
from communities.finding import discussion_results, topic_titles
from communities.promotions.auction import placements
from communities.views.lookup import header
from recommender.models import Viewer
from recommender.search.snippets import Marker
from recommender.search.terms import MAX_TYPED
from socialsite.search import clicks, finding
from socialsite.search.kinds import KINDS, Kind, Result, carrying, kinds_for

PAGE_SIZE = 12
# How many of each kind stand side by side before one kind is chosen.
PREVIEW = 6


@require_safe
@vary_on_headers("HX-Target")
def search(request: HttpRequest) -> HttpResponse:
    text, chosen, kinds = _given(request, "q"), request.GET.get("kind", ""), kinds_for(request)
    tag = _given(request, "tag").strip()
    kinds = carrying(kinds, tag)
    slug = _given(request, "in") if "discussions" in kinds else ""
    within = header(request, slug)["card"] if slug else None
    if within:
        chosen, kinds = "discussions", {"discussions": _discussions_of(within["id"])}
    elif chosen not in kinds:
        chosen = ""
    asked = {chosen: kinds[chosen]} if chosen else kinds
    context = _results(request, asked, text, chosen)
    meant = context["corrected"] or text
    context |= {
        "q": text,
        "asked": bool(text.strip()),
        "query": urlencode({"q": meant} | ({"tag": tag} if tag else {})),
        "kind": chosen,
        "chosen": kinds.get(chosen),
        "kinds": kinds,
        "within": within,
        "on_search_page": True,
    }
    if text.strip() and not within and not (chosen and context["page"].has_previous):
        context["sponsored"] = chosen in ("", "communities") and placements(request, meant)
    if text.strip():
        context |= clicks.learned(asked, Viewer.of(request.user), text, context, tag)
    fragment = "#results" if request.headers.get("HX-Target") == "results" else ""
    return render(request, f"socialsite/search.html{fragment}", context)


def _results(
    request: HttpRequest, kinds: dict[str, Kind], text: str, chosen: str
) -> dict[str, Any]:
    """A page of the chosen kind, or the first few of each."""
    viewer, exact = Viewer.of(request.user), "exact" in request.GET
    context: dict[str, Any] = {}

    def find(limit: int, offset: int) -> dict[str, list[Result]]:
        found, context["corrected"] = finding.find(kinds, viewer, text, limit, offset, exact)
        return found

    if chosen:
        rows = Found(lambda limit, offset: find(limit, offset).get(chosen, []))
        page = context["page"] = UncountedPage(request, rows, PAGE_SIZE)
        found, shown = ({chosen: page.object_list} if page else {}), PAGE_SIZE
    else:
        found, shown = find(PREVIEW + 1, 0), PREVIEW
    context["groups"] = [
        {
            "name": name,
            "kind": kinds[name],
            "template": f"search/kinds.html#{name}",
            "results": results[:shown],
            "has_more": len(results) > shown,
        }
        for name, results in found.items()
    ]
    return context


@require_safe
def suggestions(request: HttpRequest) -> HttpResponse:
    """The options of the combobox, for search.js."""
    text, kinds = _given(request, "q").strip(), kinds_for(request)
    found, corrected = finding.suggest(kinds, Viewer.of(request.user), text)
    marker = Marker(corrected or text)
    queries = [corrected] if corrected else finding.completed(kinds, text)
    context = {
        "q": text,
        "queries": [(query, marker.marked(query)) for query in queries],
        "groups": [
            (name, kinds[name], [(each["url"], marker.marked(each["title"])) for each in results])
            for name, results in found.items()
        ],
        "count": len(queries) + sum(map(len, found.values())),
    }
    return HttpResponse(render_to_string("search/suggestions.html", context))


def _given(request: HttpRequest, name: str) -> str:
    return request.GET.get(name, "")[:MAX_TYPED].replace("\0", " ")


def _discussions_of(community: int) -> Kind:
    return KINDS["discussions"]._replace(
        find=partial(discussion_results, community=community),
        titles=partial(topic_titles, community=community),
    )
