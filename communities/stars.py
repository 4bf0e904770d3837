"""The five buttons with which a member rates a community."""

from functools import lru_cache

from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import ngettext

from communities.models.rating import STARS


@lru_cache(maxsize=256)
def star_buttons(given: int | None, language: str) -> SafeString:
    """Drawn once for each rating and language, because every page of a community has them."""
    return format_html_join(
        "",
        '<button id="stars-{0}" name="stars" value="{0}" aria-label="{1}" aria-pressed="{2}">{3}'
        "</button>",
        (
            (
                stars,
                ngettext("%(count)d star", "%(count)d stars", stars) % {"count": stars},
                "true" if stars == given else "false",
                "★" if stars <= (given or 0) else "☆",
            )
            for stars in STARS
        ),
    )
