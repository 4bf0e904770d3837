"""The pages that menus list, and where a request goes next."""

from collections.abc import Callable
from typing import NamedTuple

from django.http import HttpRequest, HttpResponseRedirect
from django.utils.functional import Promise
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy as _


class Page(NamedTuple):
    """A tab. It is also the current one on every page below its URL."""

    label: str | Promise
    url_name: str
    shown: Callable[[HttpRequest], bool] = lambda request: True


def _is_member(request: HttpRequest) -> bool:
    return request.user.is_authenticated


# The bar at the top.
MAIN_PAGES = [
    Page(_("For you"), "for-you", _is_member),
    Page(_("Communities"), "communities"),
    Page(_("Courses"), "courses"),
]

STAFF_AREAS = {
    "site": _("Site"),
    "people": _("People"),
    "moderation": _("Moderation"),
    "communities": _("Communities"),
    "courses": _("Courses"),
    "recommender": _("Recommender"),
}
# Higher apps append theirs in `ready()`. These extend site/staff.html.
STAFF_PAGES: dict[str, list[Page]] = {area: [] for area in STAFF_AREAS} | {
    "site": [Page(_("Settings"), "site-settings")],
    "people": [
        Page(_("Accounts"), "staff-people"),
        Page(_("Imported"), "staff-imported"),
        Page(_("Invitations"), "invitations"),
    ],
}

# These extend accounts/settings.html.
SETTINGS_PAGES = [
    Page(_("Profile"), "edit-profile"),
    Page(_("E-mail"), "account_email"),
    Page(_("Password"), "account_change_password"),
    Page(_("API keys"), "api-keys"),
    Page(_("Your data"), "your-data"),
]

# These extend accounts/people_layout.html.
PEOPLE_PAGES = [
    Page(_("Friends"), "friends"),
    Page(_("Sent"), "sent-requests"),
    Page(_("Blocked"), "blocked-people"),
]


# These extend courses/layout.html, which shows them to people who are signed in.
COURSE_PAGES: list[Page] = []


def go_back(request: HttpRequest, default: str = "/") -> HttpResponseRedirect:
    """Return to the page that a form was sent from, if it is on this site."""
    origin = request.headers.get("Referer", "")
    on_site = url_has_allowed_host_and_scheme(origin, {request.get_host()}, request.is_secure())
    return HttpResponseRedirect(origin if on_site else default)
