"""Answering the offer of a history, and the staff's list of those that nobody has claimed."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from commons.accounts.actions import claiming
from commons.accounts.models import ClaimLink, account_of
from commons.accounts.people import unclaimed
from commons.accounts.views.invitations import mail_link
from commons.accounts.views.people import PAGE_SIZE
from commons.site.navigation import go_back
from commons.site.permissions import staff_page
from recommender.models import Person
from recommender.views.typed import typed


@login_required
@require_POST
def claim(request: HttpRequest, person_id: int) -> HttpResponse:
    claiming.claim_offered(account_of(request), person_id)
    return claimed(request)


def claimed(request: HttpRequest) -> HttpResponse:
    messages.success(request, _("The history is now part of your account."))
    return redirect("profile", account_of(request).person_id)


@login_required
@require_POST
def refuse(request: HttpRequest, person_id: int) -> HttpResponse:
    claiming.refuse_offered(account_of(request), person_id)
    messages.success(request, _("That history is no longer linked to your address."))
    return redirect("your-data")


@staff_page
@require_safe
def imported(request: HttpRequest) -> HttpResponse:
    search = typed(request)
    page = Paginator(unclaimed(search), PAGE_SIZE).get_page(request.GET.get("page"))
    links = ClaimLink.live().filter(history__in=[person.pk for person in page])
    context = {
        "page": page,
        "search": search,
        "invited": set(links.values_list("history", flat=True)),
    }
    return render(request, "accounts/imported.html", context)


@staff_page
@require_POST
def invite(request: HttpRequest, person_id: int) -> HttpResponse:
    link = request.build_absolute_uri(claiming.invite_to_claim(account_of(request), person_id))
    history = Person.objects.get(pk=person_id)
    mailed = (
        "mail" in request.POST
        and settings.HAS_MAIL
        and history.email
        and mail_link(request, history.email, link)
    )
    context = {"history": history, "link": link, "mailed": mailed}
    return render(request, "accounts/claim_link.html", context)


@staff_page
@require_POST
def revoke(request: HttpRequest, person_id: int) -> HttpResponse:
    claiming.revoke_claim_link(account_of(request), person_id)
    messages.success(request, _("The invitation is revoked."))
    return go_back(request, reverse("staff-imported"))
