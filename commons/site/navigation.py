"""Where a request goes next."""

from django.http import HttpRequest, HttpResponseRedirect
from django.utils.http import url_has_allowed_host_and_scheme


def go_back(request: HttpRequest, default: str = "/") -> HttpResponseRedirect:
    """Return to the page that a form was sent from, if it is on this site."""
    origin = request.headers.get("Referer", "")
    on_site = url_has_allowed_host_and_scheme(origin, {request.get_host()}, request.is_secure())
    return HttpResponseRedirect(origin if on_site else default)
