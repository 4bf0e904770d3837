"""The first middleware: checks a request's host and size, and undoes what a proxy did to it."""

from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address
from typing import Any

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.utils.translation import gettext as _

View = Callable[[HttpRequest], HttpResponse]


def gateway(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        try:
            host = request.get_host()
        except DisallowedHost:
            advice = _("This site does not answer to that name. Its SOCIALSITE_URL must name it.")
            return _plain(advice, status=400)
        # Django reads no further than the declared length, so checking that is enough.
        with suppress(ValueError):
            if int(request.META.get("CONTENT_LENGTH") or 0) > settings.MAX_REQUEST_MB * 2**20:
                limit = {"limit": settings.MAX_REQUEST_MB}
                return _plain(_("That is too large. The limit is %(limit)g MB.") % limit, 413)
        if settings.SITE_URL.startswith("https:"):
            if _came_over_http(request) and request.path != "/healthz":
                return HttpResponsePermanentRedirect(settings.SITE_URL + request.get_full_path())
            _restore_client(request.META)
        if settings.SITE_URL:
            _restore_address(request.META, host)
        return get_response(request)

    return middleware


def _came_over_http(request: HttpRequest) -> bool:
    """Only when the proxy says so: redirecting behind one that never says would loop."""
    return request.META.get("HTTP_X_FORWARDED_PROTO", "").partition(",")[0].strip() == "http"


def _restore_address(meta: dict[str, Any], host: str) -> None:
    """From here on, every absolute link and every check sees the public address."""
    if meta.get("HTTP_ORIGIN") == f"http://{host}" and not settings.SITE_URL.startswith("https:"):
        meta["HTTP_ORIGIN"] = settings.SITE_URL  # our own form, opened under another allowed name
    meta["wsgi.url_scheme"], meta["HTTP_HOST"] = settings.SITE_URL.split("://")


def _restore_client(meta: dict[str, Any]) -> None:
    """Rate limits go by address, and would otherwise take all visitors for one: the proxy.

    The proxy adds the last entry. Earlier ones are whatever the visitor claimed.
    """
    with suppress(KeyError, ValueError):
        if not ip_address(meta["REMOTE_ADDR"]).is_global:
            last = meta["HTTP_X_FORWARDED_FOR"].rpartition(",")[2]
            meta["REMOTE_ADDR"] = str(ip_address(last.strip()))


def _plain(text: str, status: int) -> HttpResponse:
    return HttpResponse(text + "\n", status=status, content_type="text/plain; charset=utf-8")
