"""The staff's pages: requests for ownership, and merging duplicates."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from commons.accounts.models import account_of
from commons.site.paging import UncountedPage
from commons.site.permissions import staff_page
from communities import cards
from communities.actions import merging, ownership
from communities.finding import find_communities
from communities.models import Community, OwnershipRequest
from communities.views.lookup import find
from recommender.errors import Refused
from recommender.models import Viewer
from recommender.views.typed import typed

PAGE_SIZE = 50
CANDIDATES = 10
MAX_SEARCH = 400


@staff_page
@require_safe
def ownership_requests(request: HttpRequest) -> HttpResponse:
    waiting = OwnershipRequest.objects.waiting().select_related("person", "community")
    page = UncountedPage(request, waiting, PAGE_SIZE)
    return render(request, "communities/ownership_requests.html", {"page": page})


@staff_page
@require_POST
def answer_ownership_request(request: HttpRequest, request_id: int, approve: bool) -> HttpResponse:
    ownership.answer_request(account_of(request), request_id, approve)
    text = _("The community has an owner now.") if approve else _("You declined the request.")
    messages.success(request, text)
    return redirect("ownership-requests")


@staff_page
def merge(request: HttpRequest) -> HttpResponse:
    """Three steps, kept in the address: pick the duplicate, pick the survivor, and confirm."""
    actor = account_of(request)
    duplicate, survivor = (
        find(request, slug) if (slug := typed(request, name, MAX_SEARCH)) else None
        for name in ("duplicate", "survivor")
    )
    context: dict[str, Any] = {"duplicate": duplicate, "survivor": survivor}
    if not (duplicate and survivor):
        search = typed(request, "q", MAX_SEARCH) or (duplicate.title if duplicate else "")
        context |= {"search": search, "candidates": _candidates(request, search, duplicate)}
    elif request.method == "POST":
        merging.merge(actor, duplicate, survivor)
        names = {"duplicate": duplicate, "survivor": survivor}
        messages.success(request, _("%(duplicate)s is now part of %(survivor)s.") % names)
        return redirect(survivor)
    else:
        try:
            context["preview"] = merging.preview(actor, duplicate, survivor)
        except Refused as refusal:
            context["refusal"] = refusal
    return render(request, "communities/merge.html", context)


def _candidates(request: HttpRequest, text: str, chosen: Community | None) -> list[dict[str, Any]]:
    """Search finds only listed communities, so a pasted address finds the others."""
    viewer = Viewer.of(request.user)
    slug = text.rpartition("/c/")[2].partition("/")[0]
    addressed = Community.objects.visible_to(viewer).filter(slug=slug)
    found = cards.from_rows(cards.rows_for(addressed, viewer))
    found += find_communities(viewer, text, CANDIDATES)
    return list({c["id"]: c for c in found if not (chosen and c["id"] == chosen.pk)}.values())
