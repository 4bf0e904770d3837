from functools import cache
from typing import Any
from urllib.parse import quote

from django import template
from django.http import HttpRequest
from django.templatetags.static import static
from django.urls import reverse

from commons.site.navigation import COURSE_PAGES, PEOPLE_PAGES, SETTINGS_PAGES, STAFF_PAGES

register = template.Library()
AREAS = {
    "staff": STAFF_PAGES,
    "settings": SETTINGS_PAGES,
    "people": PEOPLE_PAGES,
    "courses": COURSE_PAGES,
}


@register.simple_tag
@cache
def fixed_url(name: str) -> str:
    """`url` for a route without arguments, reversed once: every page draws the navigation."""
    return reverse(name)


@register.simple_tag
@cache
def fixed_static(path: str) -> str:
    """`static`, worked out once."""
    return static(path)


@register.simple_tag
def come_back(request: HttpRequest) -> str:
    """The query that returns a visitor to this page after signing in or up."""
    if request.path.startswith("/accounts/"):
        target = request.GET.get("next", "")
    else:
        target = request.get_full_path() if request.method == "GET" else ""
    return "" if target in ("", "/") else f"?next={quote(target)}"


@register.inclusion_tag("site/tabs.html")
def tabs(request: HttpRequest, area: str, label: str) -> dict[str, Any]:
    links = [(page.label, fixed_url(page.url_name)) for page in AREAS[area] if page.shown(request)]
    above = [url for _, url in links if request.path.startswith(url)]
    return {"label": label, "links": links, "current": max(above, key=len, default=None)}
