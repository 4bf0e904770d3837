"""The existing communities that are shown while a new one is described."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from communities import finding
from recommender.models import Viewer
from recommender.models.catalogue import MAX_TITLE


@require_POST
@login_required
def fragment(request: HttpRequest) -> HttpResponse:
    """A POST, because a description is too long for an address. It changes nothing."""
    return render(request, "communities/new.html#look-alikes", context(request))


def context(request: HttpRequest) -> dict[str, Any]:
    """`twin_unseen` says that one has nearly this name, and that the form has not shown it yet."""
    title, text = request.POST.get("title", "")[:MAX_TITLE], request.POST.get("text", "")
    found = finding.look_alikes(Viewer.of(request.user), title, text)
    twins = {card["slug"] for card in found if card["same_name"]}
    return {"look_alikes": found, "twin_unseen": not twins <= set(request.POST.getlist("seen"))}
