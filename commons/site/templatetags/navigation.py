from functools import cache
from typing import Any

from django import template
from django.http import HttpRequest
from django.urls import reverse

from commons.site.navigation import SETTINGS_PAGES, STAFF_PAGES

register = template.Library()
AREAS = {"staff": STAFF_PAGES, "settings": SETTINGS_PAGES}


@register.simple_tag
@cache
def fixed_url(name: str) -> str:
    """`url` for a route without arguments, reversed once: every page draws the navigation."""
    return reverse(name)


@register.inclusion_tag("site/tabs.html")
def tabs(request: HttpRequest, area: str, label: str) -> dict[str, Any]:
    links = [(page.label, fixed_url(page.url_name)) for page in AREAS[area]]
    above = [url for _, url in links if request.path.startswith(url)]
    return {"label": label, "links": links, "current": max(above, key=len, default=None)}
