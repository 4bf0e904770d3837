"""The settings tab for API keys."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from commons.accounts.actions.keys import create_key, revoke_key
from commons.accounts.forms import KeyForm
from commons.accounts.models import account_of


@never_cache
@login_required
def keys(request: HttpRequest) -> HttpResponse:
    actor, key = account_of(request), ""
    form = KeyForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        # No redirect, which would have to carry the key in a cookie, a session or a URL.
        _stored, key = create_key(actor, form.cleaned_data["name"])
        form = KeyForm()
    context = {"form": form, "key": key, "keys": actor.keys.all()}
    return render(request, "accounts/keys.html", context)


@login_required
@require_POST
def revoke(request: HttpRequest, prefix: str) -> HttpResponse:
    revoke_key(account_of(request), prefix)
    messages.success(request, _("The key is revoked."))
    return redirect("api-keys")
