"""The pages behind one-time links. Opening one spends nothing: mail scanners open links too."""

from collections.abc import Callable

from allauth.account.utils import complete_signup
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from commons.accounts import actions
from commons.accounts.actions.claiming import claim_invited
from commons.accounts.forms import NewPasswordForm, SignUpForm, SignUpLink
from commons.accounts.models import AdministratorLink, ClaimLink, Invitation, ResetLink
from commons.accounts.views.claiming import claimed


def link_page(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    return login_not_required(never_cache(sensitive_post_parameters()(view)))


@link_page
def first_administrator(request: HttpRequest, token: str) -> HttpResponse:
    link = AdministratorLink.find(token)
    return _sign_up(request, link, "accounts/first_administrator.html", "site-settings")


@link_page
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    if request.user.is_authenticated:
        messages.info(request, _("You have an account. Sign out to use this invitation."))
        return redirect("home")
    return _sign_up(request, Invitation.find(token), "accounts/invited.html", "home")


@link_page
def claim(request: HttpRequest, token: str) -> HttpResponse:
    link = ClaimLink.find(token)
    if link is None or not request.user.is_authenticated:
        return _sign_up(request, link, "accounts/claim.html", "home")
    if request.method != "POST":
        return render(request, "accounts/claim.html", {"link": link})
    claim_invited(request.user, link)
    return claimed(request)


@link_page
def reset_password(request: HttpRequest, token: str) -> HttpResponse:
    link = ResetLink.find(token)
    if link is None:
        return _dead_link(request)
    form = NewPasswordForm(request.POST or None, user=link.user)
    if not form.is_valid():
        return render(request, "account/password_reset_from_key.html", {"form": form})
    actions.reset_password(link, form.cleaned_data["password1"])
    return redirect("account_reset_password_from_key_done")


def _sign_up(
    request: HttpRequest, link: SignUpLink | None, template: str, then: str
) -> HttpResponse:
    if link is None:
        return _dead_link(request)
    form = SignUpForm(request.POST or None, link=link)
    if not form.is_valid():
        return render(request, template, {"form": form, "link": link})
    user, response = form.try_save(request)
    return response or complete_signup(request, user, None, reverse(then))


def _dead_link(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/dead_link.html", status=404)
