"""The search page."""

from collections.abc import Callable
from functools import partial
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from commons.site.paging import Found, UncountedPage
from communities import finding
from communities.views.lookup import header
from courses.pages.finding import find as find_courses
from recommender.models import Viewer
from recommender.search.terms import MAX_TYPED

PAGE_SIZE = 12
# How many of each kind stand side by side before one kind is chosen.
PREVIEW = 6
KINDS = {
    "": _("All"),
    "communities": _("Communities"),
    "courses": _("Courses"),
    "discussions": _("Discussions"),
}


@require_safe
@vary_on_headers("HX-Target")
def search(request: HttpRequest) -> HttpResponse:
    viewer, text = Viewer.of(request.user), request.GET.get("q", "")[:MAX_TYPED].replace("\0", " ")
    kind, slug = request.GET.get("kind", ""), request.GET.get("in", "").replace("\0", " ")
    within = header(request, slug)["card"] if slug else None
    kind = "discussions" if within else kind if kind in KINDS else ""
    finders: dict[str, Callable[[int, int], list[Any]]] = {
        "communities": partial(finding.community_results, viewer, text),
        "courses": partial(find_courses, {"q": text.strip()}) if text.strip() else lambda *page: [],
        "discussions": partial(
            finding.discussion_results, viewer, text, community=within["id"] if within else None
        ),
    }
    context = {
        "q": text,
        "asked": bool(text.strip()),
        "query": urlencode({"q": text}),
        "kind": kind,
        "kinds": KINDS.items(),
        "within": within,
        "on_search_page": True,
    }
    if kind:
        context["page"] = context[kind] = UncountedPage(request, Found(finders[kind]), PAGE_SIZE)
    else:
        for name, find in finders.items():
            found = find(PREVIEW + 1, 0)
            context[name], context[f"more_{name}"] = found[:PREVIEW], len(found) > PREVIEW
    fragment = "#results" if request.headers.get("HX-Target") == "results" else ""
    return render(request, f"socialsite/search.html{fragment}", context)
