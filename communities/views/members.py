"""The member list, and what members do there about their own standing."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from commons.accounts.models import account_of
from commons.site.navigation import go_back
from commons.site.paging import UncountedPage
from communities import rosters
from communities.actions import joining, ownership, ratings
from communities.forms import OwnershipForm, RatingForm, cleaned
from communities.models import Membership, OwnershipRequest
from communities.views.lookup import find, header
from recommender.models import Viewer
from recommender.views.typed import typed

PAGE_SIZE = 60
TEAM_SIZE = 30


@require_safe
def members(request: HttpRequest, slug: str) -> HttpResponse:
    context = header(request, slug)
    viewer, community = Viewer.of(request.user), context["card"]["id"]
    search = typed(request, most=rosters.MAX_SEARCH)
    page = UncountedPage(request, rosters.members(viewer, community, search), PAGE_SIZE)
    context |= {"page": page, "search": search}
    if not (search or page.has_previous):
        context["team"] = rosters.team(viewer, community)[:TEAM_SIZE]
    owners = Membership.objects.in_charge().filter(community=community)
    if context["is_member"] and not owners.exists():
        asked = OwnershipRequest.objects.filter(community=community, person=viewer.person_id)
        context |= {"ownership_form": OwnershipForm(), "has_asked": asked.exists()}
    return render(request, "communities/members.html", context)


@require_POST
@login_required
def set_hidden(request: HttpRequest, slug: str, hidden: bool) -> HttpResponse:
    community = find(request, slug)
    joining.set_hidden(account_of(request), community, hidden)
    return redirect("members", community.slug)


@require_POST
@login_required
def rate(request: HttpRequest, slug: str) -> HttpResponse:
    community = find(request, slug)
    if (stars := cleaned(RatingForm(request.POST))["stars"]) is not None:
        ratings.rate(account_of(request), community, stars)
    else:
        ratings.clear_rating(account_of(request), community)
    if "HX-Request" not in request.headers:
        return go_back(request, community.get_absolute_url())
    return render(request, "communities/rating.html", header(request, community.slug))


@require_POST
@login_required
def ask_to_own(request: HttpRequest, slug: str) -> HttpResponse:
    community = find(request, slug)
    ownership.ask_to_own(account_of(request), community, **cleaned(OwnershipForm(request.POST)))
    messages.success(request, _("Staff have your request. You will be told their answer."))
    return redirect("members", community.slug)


@require_POST
@login_required
def withdraw_ownership_request(request: HttpRequest, slug: str) -> HttpResponse:
    community = find(request, slug)
    ownership.withdraw_request(account_of(request), community)
    return redirect("members", community.slug)
