"""A member's suggestions for a grid, and the managers' queue of them."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from commons.accounts.models import account_of
from commons.site.paging import UncountedPage
from communities.actions import suggesting
from communities.models import Suggestion
from communities.permissions import require_manager, require_member
from communities.views.lookup import find, header
from communities.views.picker import picked, picker
from recommender.serving import curation


@login_required
def suggest(request: HttpRequest, slug: str) -> HttpResponse:
    actor, community = account_of(request), find(request, slug)
    if request.method == "POST":
        made = suggesting.suggest(actor, community, picked(request), request.POST.get("note", ""))
        if made.state == Suggestion.State.WAITING:
            messages.success(request, _("Thank you. The owners have your suggestion."))
        else:
            messages.info(request, _("You have suggested that one before, and had an answer."))
        return redirect("suggest", slug)
    require_member(actor, community)
    own = suggesting.shown(community).filter(person=actor.person_id).order_by("-pk")[:50]
    context: dict[str, Any] = {"own": own, "pinned": curation.current(community).pinned}
    context |= header(request, slug) | picker(request, community)
    return render(request, "communities/suggest.html", context)


@login_required
@require_safe
def queue(request: HttpRequest, slug: str) -> HttpResponse:
    community = find(request, slug)
    require_manager(account_of(request), community)
    page = UncountedPage(request, suggesting.waiting(community), 30)
    return render(request, "communities/suggestions.html", header(request, slug) | {"page": page})


@login_required
@require_POST
def answer(request: HttpRequest, slug: str, suggestion_id: int, accept: bool) -> HttpResponse:
    suggesting.answer(account_of(request), find(request, slug), suggestion_id, accept=accept)
    if accept:
        messages.success(request, _("It is pinned to your grid."))
    return redirect("suggestions", slug)
