"""The queue of requests to join, and invitations from both ends."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from commons.accounts.models import account_of
from commons.site.navigation import go_back
from commons.site.paging import UncountedPage
from communities import rosters
from communities.actions import admission, joining
from communities.forms import UsernameForm
from communities.views.lookup import find, header
from recommender.errors import Refused

PAGE_SIZE = 50


@require_safe
@login_required
def requests(request: HttpRequest, slug: str) -> HttpResponse:
    waiting = rosters.requests(account_of(request), find(request, slug))
    page = UncountedPage(request, waiting, PAGE_SIZE)
    return render(request, "communities/requests.html", header(request, slug) | {"page": page})


@require_POST
@login_required
def answer_request(request: HttpRequest, slug: str, person_id: int, approve: bool) -> HttpResponse:
    community, person = find(request, slug), rosters.find_person(person_id)
    admission.answer_request(account_of(request), community, person, approve)
    text = _("%(name)s is now a member.") if approve else _("You declined %(name)s.")
    messages.success(request, text % {"name": person})
    return go_back(request, reverse("join-requests", args=[community.slug]))


@login_required
def invitations(request: HttpRequest, slug: str) -> HttpResponse:
    actor, community = account_of(request), find(request, slug)
    waiting = rosters.invitations(actor, community)
    form = UsernameForm(request.POST or None)
    if form.is_valid():
        try:
            invited = admission.invite(actor, community, form.cleaned_data["username"])
        except Refused as refusal:
            form.add_error("username", str(refusal))
        else:
            text = _("%(name)s is now a member.") if invited.is_current else _("Invited %(name)s.")
            messages.success(request, text % {"name": invited.person})
            return redirect("community-invitations", community.slug)
    context = {"form": form, "page": UncountedPage(request, waiting, PAGE_SIZE)}
    return render(request, "communities/invitations.html", header(request, slug) | context)


@require_POST
@login_required
def revoke(request: HttpRequest, slug: str, person_id: int) -> HttpResponse:
    community = find(request, slug)
    admission.revoke_invitation(account_of(request), community, rosters.find_person(person_id))
    messages.success(request, _("The invitation is revoked."))
    return redirect("community-invitations", community.slug)


@require_safe
@login_required
def own_invitations(request: HttpRequest) -> HttpResponse:
    page = UncountedPage(request, rosters.own_invitations(account_of(request)), PAGE_SIZE)
    return render(request, "communities/own_invitations.html", {"page": page})


@require_POST
@login_required
def accept(request: HttpRequest, slug: str) -> HttpResponse:
    community = rosters.inviting(account_of(request), slug)
    joining.join(account_of(request), community, hidden="hidden" in request.POST)
    messages.success(request, _("Welcome to %(community)s.") % {"community": community})
    return redirect(community)


@require_POST
@login_required
def decline(request: HttpRequest, slug: str) -> HttpResponse:
    joining.decline_invitation(account_of(request), rosters.inviting(account_of(request), slug))
    messages.success(request, _("You declined the invitation."))
    return redirect("own-invitations")
