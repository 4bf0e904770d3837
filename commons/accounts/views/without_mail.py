"""Stands in for the pages that promise a mail, on a site that cannot send one."""

from collections.abc import Callable

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

View = Callable[[HttpRequest], HttpResponse]


def needs_mail(view: View, otherwise: View) -> View:
    return login_not_required(lambda request: (view if settings.HAS_MAIL else otherwise)(request))


def ask_staff(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/ask_staff.html")


def sign_in(request: HttpRequest) -> HttpResponse:
    return redirect("account_login")
