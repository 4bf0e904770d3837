"""Rating a topic, and the lists that ratings put in order."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from commons.accounts.models import account_of
from commons.site.navigation import go_back
from commons.site.paging import UncountedPage
from communities.discussions.actions import voting
from communities.discussions.for_you import picks
from recommender.errors import Refused

PICKS_PER_PAGE = 15
ANSWERS = {"1": True, "0": False, "": None}


@require_safe
@login_required
def for_you(request: HttpRequest) -> HttpResponse:
    return render(request, "discussions/for_you.html", picked(request))


def picked(request: HttpRequest, community: int | None = None) -> dict[str, Any]:
    """The context of discussions/picks.html."""
    found = picks(account_of(request).person_id, community)
    showing_left_out = request.GET.get("show") == "left-out"
    shown = found.left_out if showing_left_out else found.ranked
    return {
        "page": UncountedPage(request, shown, PICKS_PER_PAGE),
        "left_out": len(found.left_out),
        "showing_left_out": showing_left_out,
    }


@require_POST
@login_required
def rate(request: HttpRequest, topic_id: int) -> HttpResponse:
    if request.POST.get("useful") not in ANSWERS:
        raise Refused(_("Choose “Useful” or “Not for me”."))
    useful = ANSWERS[request.POST["useful"]]
    if useful is None:
        voting.clear_vote(account_of(request), topic_id)
    else:
        voting.vote(account_of(request), topic_id, useful)
    if "HX-Request" in request.headers:
        return render(request, "discussions/vote.html", {"voted": topic_id, "useful": useful})
    messages.success(
        request, _("Your rating is cleared.") if useful is None else _("Rating saved.")
    )
    return go_back(request, reverse("topic", args=[topic_id]))
