"""A member's friends, requests and blocks."""

from collections.abc import Callable

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from commons.accounts import people
from commons.accounts.models import User, account_of
from commons.site.navigation import go_back
from commons.site.paging import UncountedPage
from recommender.models import Viewer

PAGE_SIZE = 50


@login_required
@require_safe
def friends(request: HttpRequest) -> HttpResponse:
    """Requests come first. Answering them brings up any that did not fit."""
    own = account_of(request).person_id
    page = UncountedPage(request, people.friends(own), PAGE_SIZE)
    asking = people.asking(own)[:PAGE_SIZE] if page.number == 1 else []
    return render(request, "accounts/friends.html", {"page": page, "asking": asking})


@login_required
@require_safe
def sent(request: HttpRequest) -> HttpResponse:
    page = UncountedPage(request, people.asked_by(account_of(request).person_id), PAGE_SIZE)
    return render(request, "accounts/sent_requests.html", {"page": page})


@login_required
@require_safe
def blocked(request: HttpRequest) -> HttpResponse:
    page = UncountedPage(request, people.blocked_by(account_of(request).person_id), PAGE_SIZE)
    return render(request, "accounts/blocked.html", {"page": page})


@login_required
@require_POST
def relate(request: HttpRequest, person_id: int, act: Callable[[User, int], None]) -> HttpResponse:
    actor = account_of(request)
    act(actor, person_id)
    if "HX-Request" not in request.headers:
        return go_back(request, reverse("profile", args=[person_id]))
    context = {
        "person": people.find_person(Viewer.of(actor), person_id),
        "relation": people.relations(actor.person_id, [person_id])[person_id],
    }
    return render(request, "accounts/relation.html", context)
