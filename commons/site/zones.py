"""The names of time zones."""

from functools import cache
from zoneinfo import available_timezones

from django.utils.translation import gettext as _

from recommender.errors import Refused


@cache
def zone_names() -> list[str]:
    """Places only: a name such as EST has no daylight saving, which surprises everyone."""
    places = (name for name in available_timezones() if "/" in name and name[:4] != "Etc/")
    return [*sorted(places), "UTC"]


def zone_choices() -> list[tuple[str, str]]:
    return [("", _("Not set")), *((name, name.replace("_", " ")) for name in zone_names())]


def require_zone(name: str) -> None:
    """An empty name means that none is set."""
    if name and name not in zone_names():
        raise Refused(_("That is no time zone. Name one like America/Chicago."))
