"""The explorer's page, and a person's saved profiles."""

from typing import Any
from urllib.parse import quote

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django.views.decorators.vary import vary_on_headers

from recommender.explorer import profiles
from recommender.explorer.drawing import draw
from recommender.explorer.nodes import name_of
from recommender.explorer.state import MOST_LIKED, SIZES, State, explorable
from recommender.explorer.steps import explore
from recommender.models import Domain, Viewer
from recommender.search.items import find_items
from recommender.serving.filters import categories_in_use, in_order

OFFERED = 8


@require_safe
@vary_on_headers("HX-Target")
def explorer(request: HttpRequest, catalogue: str) -> HttpResponse:
    viewer, target = Viewer.of(request.user), request.headers.get("HX-Target")
    domain, state = explorable(viewer, catalogue), state_in(request.GET)
    pk, as_graph = _profile_in(request.GET), request.GET.get("view") != "list"
    name = profiles.name_of(viewer, catalogue, pk) if pk else ""
    profile = f"&profile={pk}" if name else ""
    kept = profile + ("" if as_graph else "&view=list")
    text = request.GET.get("q", "").strip()
    if target == "found":
        found = _offers(domain, viewer, state, text, kept)
        return render(request, "recommender/explorer.html#found", found)
    step = explore(domain, viewer, state)
    state = step.state
    hidden = [pair for pair in state.pairs() if pair[0] in ("like", "unlike")]
    hidden += [("profile", str(pk))] * bool(name) + [("view", "list")] * (not as_graph)
    context = {
        **_offers(domain, viewer, state, text, kept),
        "catalogue": catalogue,
        "step": step,
        "path": request.path,
        "now": state.query() + profile,
        "as_graph": as_graph,
        "profile_name": name,
        "hidden": format_html_join("", '<input type="hidden" name="{}" value="{}">', hidden),
        "marks": _marks(step.state, [n.item["title"] for n in (*step.liked, *step.unliked)], kept),
        "choices": [(choice, choice.state.query() + kept) for choice in step.choices],
        "unfiltered": State(state.like, state.unlike).query() + kept if state.filters() else "",
        "drawing": step.results and draw(domain, step, kept, as_graph),
    }
    if target == "step":
        return render(request, "recommender/explorer.html#step", context)
    context["menus"] = _menus(domain, state)
    return render(request, "recommender/explorer.html", context)


def state_in(data: QueryDict) -> State:
    return State.of(data.dict() | {name: data.getlist(name) for name in ("like", "unlike")})


def _profile_in(data: QueryDict) -> int | None:
    given = data.get("profile", "")
    return int(given) if given.isdecimal() and len(given) < 19 else None


def _offers(domain: Domain, viewer: Viewer, state: State, text: str, kept: str) -> dict[str, Any]:
    """What to start from or add: matches for the text or, on an empty map, the largest items."""
    is_full, rows = len(state.like) >= MOST_LIKED, []
    if text and not is_full:
        rows = [
            hit.card[1:3] for hit in find_items(domain, viewer, text, OFFERED, own_private=True)
        ]
    elif not state.like:
        rows = list(in_order(domain, {}, "-size", "pk").values_list("key", "title")[:OFFERED])
    start = f"{state.query()}&".lstrip("&") if rows else ""
    offers = [
        (name_of(domain, key, title), f"{start}like={quote(key)}{kept}")
        for key, title in rows
        if key not in state.like
    ]
    return {"q": text, "offers": offers, "is_full": is_full}


def _marks(state: State, titles: list[str], kept: str) -> str:
    """A chip for each marked item, which takes the mark away."""
    more, less = _("Remove “more like”"), _("Remove “less like”")
    chips = []
    for key, title in zip([*state.like, *state.unlike], titles, strict=True):
        like, unlike = (tuple(other for other in keys if other != key) for keys in state[:2])
        kind = ("brand", more, "+") if key in state.like else ("bad", less, "\N{MINUS SIGN}")
        chips.append((state._replace(like=like, unlike=unlike).query() + kept, *kind, title))
    chip = (
        '<li><a href="?{0}" rel="nofollow" class="chip chip-{1}" aria-label="{2}: {4}">'
        "<b>{3}</b> {4} <b>\N{MULTIPLICATION SIGN}</b></a></li>"
    )
    return format_html_join("", chip, chips)


def _menus(domain: Domain, state: State) -> list[tuple[str, str, str]]:
    """Each filter's name, label and options. A menu that could tell nothing apart is left out."""
    sizes = [(name, _(size[0])) for name, size in SIZES.items()]
    has_people = domain.memberships or domain.listed().filter(size__gt=0).exists()
    menus = [
        ("category", _("Category"), [(name, name) for name in categories_in_use(domain)]),
        ("size", _("Size"), sizes if has_people else []),
        ("level", _("Level"), [(str(level), str(level)) for level in domain.levels()]),
    ]
    return [
        (name, label, _options([("", _("Any")), *choices], getattr(state, name)))
        for name, label, choices in menus
        if choices
    ]


def _options(choices: list[tuple[str, str]], chosen: str) -> str:
    rows = ((value, " selected" * (value == chosen), label) for value, label in choices)
    return format_html_join("", '<option value="{}"{}>{}</option>', rows)


@login_required
@require_safe
def saved(request: HttpRequest, catalogue: str) -> HttpResponse:
    viewer = Viewer.of(request.user)
    listed = profiles.listed(viewer, explorable(viewer, catalogue))
    return render(request, "recommender/profiles.html", {"catalogue": catalogue, "saved": listed})


@login_required
@require_POST
def save(request: HttpRequest, catalogue: str) -> HttpResponse:
    state, name = state_in(request.GET), request.POST.get("name", "")
    pk = None if "copy" in request.POST else _profile_in(request.GET)
    profile = profiles.save(Viewer.of(request.user), catalogue, name, state, pk)
    messages.success(request, _("Saved “%s”. Only you can see it.") % profile.name)
    return redirect(f"{reverse('explore', args=[catalogue])}?{state.query()}&profile={profile.pk}")


@login_required
@require_POST
def delete(request: HttpRequest, catalogue: str, profile_id: int) -> HttpResponse:
    profiles.delete(Viewer.of(request.user), catalogue, profile_id)
    messages.success(request, _("The profile is deleted."))
    return redirect("explorer-profiles", catalogue)
