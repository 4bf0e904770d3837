from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from commons.accounts.models import account_of
from commons.accounts.people import asking, offered_to
from commons.site.paging import UncountedPage
from communities.people import SimilarPeople, friends_in
from communities.views.lookup import header

PAGE_SIZE = 12
FRIENDS_PER_PAGE = 50


@login_required
@require_safe
def people_like_you(request: HttpRequest) -> HttpResponse:
    actor = account_of(request)
    context = {
        "page": UncountedPage(request, SimilarPeople(actor.person_id), PAGE_SIZE),
        "waiting": asking(actor.person_id).count(),
        "has_offers": offered_to(actor).exists(),
    }
    return render(request, "communities/people_like_you.html", context)


@login_required
@require_safe
def friends(request: HttpRequest, slug: str) -> HttpResponse:
    context = header(request, slug)
    members = friends_in(account_of(request).person_id, context["card"]["id"])
    page = UncountedPage(request, members, FRIENDS_PER_PAGE)
    return render(request, "communities/friends.html", context | {"page": page})
