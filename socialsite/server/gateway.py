"""The first middleware: checks a request's host and size, and undoes what a proxy did to it."""

from collections.abc import Callable
from contextlib import suppress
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
        if _should_be_https(request) and request.path != "/healthz":
            return HttpResponsePermanentRedirect(settings.SITE_URL + request.get_full_path())
        if settings.SITE_URL:
            _restore_address(request.META, host)
        return get_response(request)

    return middleware


def _should_be_https(request: HttpRequest) -> bool:
    """Only when the proxy says so: redirecting behind one that never says would loop."""
    scheme = request.META.get("HTTP_X_FORWARDED_PROTO", "").partition(",")[0].strip()
    return scheme == "http" and settings.SITE_URL.startswith("https:")


def _restore_address(meta: dict[str, Any], host: str) -> None:
    """From here on, every absolute link and every check sees the public address."""
    if meta.get("HTTP_ORIGIN") == f"http://{host}" and not settings.SITE_URL.startswith("https:"):
        meta["HTTP_ORIGIN"] = settings.SITE_URL  # our own form, opened under another allowed name
    meta["wsgi.url_scheme"], meta["HTTP_HOST"] = settings.SITE_URL.split("://")


def _plain(text: str, status: int) -> HttpResponse:
    return HttpResponse(text + "\n", status=status, content_type="text/plain; charset=utf-8")
