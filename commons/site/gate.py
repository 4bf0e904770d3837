"""Closes the sections that are switched off, and to visitors a site that needs a sign-in."""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import resolve_url
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRedirect
from rest_framework.exceptions import NotAuthenticated
from rest_framework.permissions import BasePermission
from rest_framework.request import Request

from commons.site.models import SiteSettings
from commons.site.navigation import go_back
from commons.site.sections import is_on, section_of, section_of_catalogue


class MayRead(BasePermission):
    """The gate for endpoints. Whatever authenticates a request, a session or a key, opens it."""

    def has_permission(self, request: Request, view: Any) -> bool:
        return request.auth is not None or not _shut_out(request._request)


class GateMiddleware(MiddlewareMixin):
    """The gate for every view that is not marked `login_not_required`."""

    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], args: Any, kwargs: Any
    ) -> HttpResponse | None:
        if not is_on(request, _section(request, view, kwargs)):
            raise Http404
        if _has_its_own_rule(view) or not _shut_out(request):
            return None
        if request.path.startswith("/api/") and "text/html" not in request.headers.get(
            "Accept", ""
        ):
            return _not_authenticated()
        return redirect_to_login(request.get_full_path())

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """After signing in, return to the page, never to a fragment or to a form's target."""
        is_htmx = "HX-Request" in request.headers
        if response.status_code != 302 or (request.method in ("GET", "HEAD") and not is_htmx):
            return response
        if response["Location"] != redirect_to_login(request.get_full_path())["Location"]:
            return response
        origin = urlsplit(go_back(request, resolve_url(settings.LOGIN_REDIRECT_URL)).url)
        sign_in = redirect_to_login(origin._replace(scheme="", netloc="").geturl())
        return HttpResponseClientRedirect(sign_in.url) if is_htmx else sign_in


def _section(request: HttpRequest, view: Callable[..., Any], kwargs: Any) -> str:
    """Staff can still look after the models of a catalogue that is switched off."""
    if "catalogue" in kwargs and not request.path.startswith("/staff/"):
        return section_of_catalogue(kwargs["catalogue"])
    return section_of(view)


def _shut_out(request: HttpRequest) -> bool:
    # In this order, a picture on an open site costs no look-up of the session.
    return SiteSettings.of(request).members_only and not request.user.is_authenticated


def _has_its_own_rule(view: Any) -> bool:
    if not hasattr(view, "cls"):
        return not getattr(view, "login_required", True)
    # REST framework marks every endpoint `login_not_required`, even one that drops MayRead.
    return MayRead in view.initkwargs.get("permission_classes", view.cls.permission_classes)


def _not_authenticated() -> JsonResponse:
    code, detail = NotAuthenticated.default_code, NotAuthenticated.default_detail
    errors = [{"code": code, "detail": detail, "attr": None}]
    body = {"type": "client_error", "errors": errors}
    return JsonResponse(body, status=401, headers={"WWW-Authenticate": "Api-Key"})
