"""The join button."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from commons.accounts.models import account_of
from commons.site.navigation import go_back
from communities import cards
from communities.actions import joining
from communities.models import Community
from communities.views.lookup import find
from recommender.models import Viewer


@require_POST
@login_required
def join(request: HttpRequest, slug: str) -> HttpResponse:
    community = find(request, slug)
    token, hidden = request.POST.get("via", ""), "hidden" in request.POST
    joining.join(account_of(request), community, token, hidden)
    return _button(request, community)


@require_POST
@login_required
def leave(request: HttpRequest, slug: str) -> HttpResponse:
    community = find(request, slug)
    joining.leave(account_of(request), community)
    return _button(request, community)


def _button(request: HttpRequest, community: Community) -> HttpResponse:
    """The button's new state for htmx, and otherwise the page that it was on."""
    viewer, swapping = Viewer.of(request.user), "HX-Request" in request.headers
    visible = Community.objects.visible_to(viewer).filter(pk=community.pk)
    found = cards.from_rows(cards.rows_for(visible, viewer))
    if not found:  # They have left a private community.
        return HttpResponseClientRedirect("/") if swapping else redirect("home")
    if not swapping:
        return go_back(request, community.get_absolute_url())
    return render(request, "components/card.html#joining", {"card": found[0]})
