"""The settings tab where members download their data or delete their account."""

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from commons.accounts.actions import own_data
from commons.accounts.forms import DeleteAccountForm
from commons.accounts.models import account_of
from commons.accounts.people import offered_to
from recommender.errors import Refused


@login_required
@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/your_data.html", {"offers": offered_to(account_of(request))})


@never_cache
@login_required
@require_safe
def download(request: HttpRequest) -> HttpResponse:
    return JsonResponse(
        own_data.download(account_of(request)),
        json_dumps_params={"indent": 2, "ensure_ascii": False},
        headers={"Content-Disposition": 'attachment; filename="my-data.json"'},
    )


@never_cache
@sensitive_post_parameters()
@login_required
def delete(request: HttpRequest) -> HttpResponse:
    actor = account_of(request)
    try:
        own_data.require_replaceable(actor)
    except Refused as obstacle:
        return render(request, "accounts/delete.html", {"obstacle": obstacle})
    form = DeleteAccountForm(request.POST if request.method == "POST" else None, user=actor)
    if not form.is_valid():
        context = {"form": form, "has_offers": offered_to(actor).exists()}
        return render(request, "accounts/delete.html", context)
    own_data.delete_account(actor)
    logout(request)
    messages.success(request, _("Your account and your data are deleted."))
    return redirect("home")
