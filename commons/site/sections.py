"""The sections of the site that staff can switch off. Each is named after its package."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from commons.site.models import SiteSettings
from recommender.models.domains import RESERVED

# The name of each one's first page is its own.
SECTIONS = {
    "communities": _("Communities"),
    "courses": _("Courses"),
    "developers": _("The developer API"),
}


def is_on(request: HttpRequest, section: str) -> bool:
    """True for any name that is no section's."""
    return section not in SECTIONS or section not in SiteSettings.of(request).switched_off


def section_of(function: Callable[..., Any]) -> str:
    return function.__module__.partition(".")[0]


def section_of_catalogue(key: str) -> str:
    return key if key in RESERVED else "developers"
