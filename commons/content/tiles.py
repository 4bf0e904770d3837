"""Generated pictures, for whatever has none of its own.

A tile's address holds all that is drawn, so serving one needs no query and gives nothing away.
"""

import random
import zlib
from urllib.parse import quote

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.html import format_html, format_html_join
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from lucide import IconDoesNotExist
from lucide.templatetags.lucide import lucide

# The two ends of each gradient.
COLOURS = [
    ("#7c6cf0", "#4c35c4"),
    ("#3f9bf0", "#2456c9"),
    ("#1fb5b0", "#0b7285"),
    ("#40b877", "#15795a"),
    ("#f0a431", "#d9601a"),
    ("#f4795b", "#cf3049"),
    ("#ee6aa7", "#b52a7c"),
    ("#b56ce8", "#7430b8"),
    ("#6c86ad", "#34466b"),
    ("#2cb3dd", "#1a6fb5"),
    ("#8dbb3f", "#3f8433"),
    ("#e8638a", "#8f3bb8"),
]


def tile_url(title: str, icon: str | None) -> str:
    """The title settles the colours and the pattern. With no icon, its initials show."""
    seed = zlib.crc32(title.encode()) % 6000
    initials = "".join(word[0] for word in title.split() if word[0].isalnum()).upper()[:2]
    return f"/tiles/{seed}/{icon or quote(initials) or 'users'}.svg"


@login_not_required
@require_safe
@cache_control(public=True, max_age=30 * 24 * 3600)
def tile(request: HttpRequest, seed: int, symbol: str) -> HttpResponse:
    chance = random.Random(seed)
    discs = [
        (chance.randint(0, 320), chance.choice((0, 20, 160, 180)), chance.randint(35, 105))
        for _disc in range(4)
    ]
    picture = format_html(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 320 180" color="#fff">'
        '<linearGradient id="g" x2="1" y2="1"><stop stop-color="{}"/>'
        '<stop offset="1" stop-color="{}"/></linearGradient>'
        '<rect width="320" height="180" fill="url(#g)"/><g fill="#fff" opacity=".1">{}</g>{}</svg>',
        *COLOURS[seed % len(COLOURS)],
        format_html_join("", '<circle cx="{}" cy="{}" r="{}"/>', discs),
        _drawn(symbol),
    )
    return HttpResponse(picture, content_type="image/svg+xml")


def _drawn(symbol: str) -> str:
    if len(symbol) <= 2 and symbol == symbol.upper():
        return format_html(
            '<text x="160" y="112" text-anchor="middle" fill="#fff" font-size="62" '
            'font-family="system-ui, sans-serif" font-weight="700">{}</text>',
            symbol,
        )
    try:
        return lucide(symbol, size=76, x=122, y=52, stroke_width=1.5)
    except IconDoesNotExist:
        raise Http404 from None
