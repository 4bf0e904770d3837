"""Generated pictures, for whatever has none of its own.

A tile's address holds all that is drawn, so serving one needs no query and gives nothing away.
"""

import colorsys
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


def tile_url(title: str, family: str, icon: str | None) -> str:
    """Tiles of one `family` have neighbouring colours. With no icon, the title's initials show."""
    seed = zlib.crc32(title.encode()) % 1000
    hue = (zlib.crc32((family or title).encode()) + seed % 70) % 360
    initials = "".join(word[0] for word in title.split() if word[0].isalnum()).upper()[:2]
    return f"/tiles/{hue}/{seed}/{icon or quote(initials) or 'users'}.svg"


@login_not_required
@require_safe
@cache_control(public=True, max_age=30 * 24 * 3600)
def tile(request: HttpRequest, hue: int, seed: int, symbol: str) -> HttpResponse:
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
        _colour(hue, 0.52),
        _colour(hue + 35, 0.36),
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


def _colour(hue: int, lightness: float) -> str:
    channels = colorsys.hls_to_rgb(hue % 360 / 360, lightness, 0.52)
    return "#" + "".join(f"{round(channel * 255):02x}" for channel in channels)
