"""The index of tags, and each tag's page."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from commons.site.paging import Found, UncountedPage
from commons.site.sections import is_on
from communities import cards as communities
from courses import cards as courses
from recommender.models import DOMAINS, Domain, Tag, Viewer
from recommender.models.tags import MAX_TAG
from recommender.serving.filters import Gate
from recommender.tags import finding

TAGS_PER_PAGE, ITEMS_PER_PAGE, RELATED = 60, 24, 12
# How many of each catalogue are shown together, before one is chosen.
PREVIEW = 8
_CARDS: dict[str, Callable[[Any], list[dict[str, Any]]]] = {
    "communities": communities.from_items,
    "courses": courses.from_items,
}


def open_domains(request: HttpRequest) -> finding.Domains:
    return tuple(DOMAINS[key] for key in _CARDS if is_on(request, key))


@require_safe
@vary_on_headers("HX-Target")
def index(request: HttpRequest) -> HttpResponse:
    text, domains = _typed(request, "q"), open_domains(request)
    found: Any = Found(partial(finding.listed, domains, text)) if domains else []
    context = {"q": text, "page": UncountedPage(request, found, TAGS_PER_PAGE)}
    fragment = "#results" if request.headers.get("HX-Target") == "results" else ""
    return render(request, f"tags/index.html{fragment}", context)


@require_safe
def tag(request: HttpRequest) -> HttpResponse:
    name, domains = _typed(request, "name"), open_domains(request)
    if not (name and domains):
        return redirect("tags:index")
    found = finding.named(domains, name)
    if found is None:
        return render(request, "tags/tag.html", {"name": name})
    context: dict[str, Any] = {
        "name": found.name,
        "tag": found,
        "synonym": name if Tag.key_of(name) != Tag.key_of(found.name) else "",
        "related": finding.related(domains, found.id, RELATED),
    }
    chosen = [domain for domain in domains if domain.key == request.GET.get("show")]
    for domain in chosen or domains:
        cards = partial(_cards, Viewer.of(request.user), domain, found.id)
        if chosen:
            context["page"] = context[domain.key] = UncountedPage(
                request, Found(cards), ITEMS_PER_PAGE
            )
        else:
            some = cards(PREVIEW + 1, 0)
            context[domain.key], context[f"more_{domain.key}"] = some[:PREVIEW], some[PREVIEW:]
    return render(request, "tags/tag.html", context | {"one_kind": bool(chosen)})


def _cards(viewer: Viewer, domain: Domain, tag_id: int, limit: int, offset: int) -> list[Any]:
    ids = [pk for pk, _people in finding.carriers(domain, tag_id, limit, offset)]
    return _CARDS[domain.key](filter(None, Gate(domain, viewer, {}).check(ids)))


def _typed(request: HttpRequest, name: str) -> str:
    return " ".join(request.GET.get(name, "")[:MAX_TAG].replace("\0", " ").split())
