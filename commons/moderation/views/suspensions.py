from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from commons.accounts.models import account_of
from commons.moderation.actions import suspending
from commons.moderation.forms import SuspensionForm
from commons.moderation.models import Suspension
from commons.site.navigation import go_back
from commons.site.paging import UncountedPage
from commons.site.permissions import staff_page
from recommender.models import SITE_REALM, Person
from recommender.views.typed import typed

PAGE_SIZE = 25


@staff_page
@require_safe
def suspensions(request: HttpRequest) -> HttpResponse:
    """Who is suspended or, given a search, anyone who could be: imported people too."""
    search = typed(request)
    if search:
        people = Person.objects.filter(realm=SITE_REALM).select_related("account").order_by("pk")
        page = UncountedPage(
            request, people.filter(name__icontains=search) | people.filter(key=search), PAGE_SIZE
        )
    else:
        page = UncountedPage(request, Suspension.objects.latest_first(), PAGE_SIZE)
    return render(request, "moderation/suspensions.html", {"page": page, "search": search})


@staff_page
def suspend(request: HttpRequest, person_id: int) -> HttpResponse:
    person = suspending.subject(account_of(request), person_id)
    form = SuspensionForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "moderation/suspend.html", {"person": person, "form": form})
    suspending.suspend(account_of(request), person_id, form.cleaned_data["reason"])
    messages.success(request, _("%(name)s is suspended.") % {"name": person})
    return redirect("suspensions")


@staff_page
@require_POST
def lift(request: HttpRequest, person_id: int) -> HttpResponse:
    person = suspending.lift(account_of(request), person_id)
    messages.success(request, _("%(name)s is no longer suspended.") % {"name": person})
    return go_back(request, reverse("suspensions"))
