"""Approving developers, and setting their quotas."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Case, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from commons.accounts.models import account_of
from commons.site.navigation import go_back
from commons.site.permissions import staff_page
from developers.actions import approval
from developers.forms import QuotasForm
from developers.models import Developer
from recommender.errors import Refused

PER_PAGE = 20


@staff_page
@require_safe
def developers(request: HttpRequest) -> HttpResponse:
    waiting_first = Case(When(state=Developer.State.WAITING, then=0), default=1)
    everyone = Developer.objects.order_by(waiting_first, "-asked").select_related("person")
    paginator = Paginator(everyone.prefetch_related("person__catalogues"), PER_PAGE)
    page = paginator.get_page(request.GET.get("page"))
    rows = [(each, QuotasForm(instance=each, auto_id=f"{each.pk}-%s")) for each in page]
    return render(request, "developers/staff.html", {"page": page, "rows": rows})


@staff_page
@require_POST
def decide(request: HttpRequest, person_id: int) -> HttpResponse:
    approved, form = "refuse" not in request.POST, QuotasForm(request.POST)
    if approved and not form.is_valid():
        raise Refused(_("A quota is a whole number from 1 to %d.") % approval.MAX_QUOTA)
    quotas = form.cleaned_data if approved else None
    developer = approval.decide(account_of(request), person_id, approved=approved, quotas=quotas)
    said = _("%s is approved, with these quotas.") if approved else _("%s has no access.")
    messages.success(request, said % developer)
    return go_back(request)
