"""The tags of one community or course: a part of its page, or without JavaScript a page."""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django.views.decorators.vary import vary_on_headers

from recommender.errors import Forbidden, Refused, Unknown
from recommender.models import Domain, Item, Viewer
from recommender.tags import actions
from recommender.tags.box import MOST_SHOWN, ON_THE_PAGE, box_of
from recommender.tags.predicting import predicted
from recommender.tags.rules import rules_of
from recommender.tags.suggesting import suggest
from socialsite.tags.pages import open_domains

PREDICTED, SUGGESTED = 3, 8
LONGEST_LINE = (actions.LONGEST_TYPED + 2) * actions.MOST_EACH
# By the name of the button, whose value is the tag.
_BUTTONS: dict[str, Callable[[Viewer, Domain, Item, str], None]] = {
    "withdraw": actions.withdraw,
    "bar": actions.bar,
    "allow": actions.allow,
    "confirm": actions.confirm,
}


@require_safe
@vary_on_headers("HX-Target")
def show(request: HttpRequest, catalogue: str) -> HttpResponse:
    return _box(request, *_find(request, catalogue))


@require_POST
@login_required
def change(request: HttpRequest, catalogue: str) -> HttpResponse:
    viewer, domain, item = _find(request, catalogue)
    line = request.POST.get("tags", "")
    *names, last = line.split(",")
    try:
        if pressed := next((name for name in _BUTTONS if name in request.POST), None):
            _BUTTONS[pressed](viewer, domain, item, request.POST[pressed])
        else:
            # A suggestion that was pressed stands for the word that was being typed.
            names.append(request.POST.get("suggestion", last))
            actions.tag(viewer, domain, item, [name for name in names if name.strip()])
    except Refused as refusal:
        if isinstance(refusal, Forbidden | Unknown) or not _is_part(request):
            raise
        return _box(request, viewer, domain, item, error=refusal, line=line[:LONGEST_LINE])
    if _is_part(request):
        return _box(request, viewer, domain, item)
    return redirect(f"{reverse('tags:box', args=[catalogue])}?{urlencode({'item': item.key})}")


@require_safe
@login_required
def suggestions(request: HttpRequest, catalogue: str) -> HttpResponse:
    found = _suggested(*_find(request, catalogue), request.GET.get("tags", ""))
    return render(request, "tags/box.html#suggestions", {"suggestions": found})


def _box(
    request: HttpRequest, viewer: Viewer, domain: Domain, item: Any, **more: Any
) -> HttpResponse:
    is_part = _is_part(request)
    is_open = not (is_part and "brief" in request.GET)
    box = box_of(viewer, domain, item.pk, MOST_SHOWN if is_open else ON_THE_PAGE)
    context = {
        "catalogue": domain.key,
        "item": item,
        "query": urlencode({"item": item.key}),
        "is_part": is_part,
        "is_open": is_open,
        "box": box,
        "predicted": predicted(domain, item.pk, PREDICTED),
        **more,
    }
    if is_open and viewer.person_id:
        context["obstacle"] = rules_of(domain).obstacle(viewer, item.pk)
        context["may_tag"] = not context["obstacle"]
        if context["may_tag"]:
            context["suggestions"] = _suggested(viewer, domain, item, more.get("line", ""))
    return render(request, "tags/box.html" if is_part else "tags/item.html", context)


def _suggested(viewer: Viewer, domain: Domain, item: Item, line: str) -> list[Any]:
    *chosen, typed = (name.strip() for name in line[:LONGEST_LINE].replace("\0", " ").split(","))
    return suggest(domain, viewer.person_id, item.pk, typed, [*filter(None, chosen)], SUGGESTED)


def _find(request: HttpRequest, catalogue: str) -> tuple[Viewer, Domain, Item]:
    viewer = Viewer.of(request.user)
    for domain in open_domains(request):
        if domain.key == catalogue:
            return viewer, domain, actions.find_item(viewer, domain, request.GET.get("item", ""))
    raise Unknown(_("There is no such item."))


def _is_part(request: HttpRequest) -> bool:
    return request.headers.get("HX-Target") == "tags"
