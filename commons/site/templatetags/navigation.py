from collections.abc import Mapping
from functools import cache
from typing import Any
from urllib.parse import quote

from django import template
from django.http import HttpRequest
from django.templatetags.static import static
from django.urls import resolve, reverse
from django.utils.translation import gettext as _

from commons.content.templatetags.constants import fold
from commons.site.models import SiteSettings
from commons.site.navigation import (
    COURSE_PAGES,
    MAIN_PAGES,
    PEOPLE_PAGES,
    SETTINGS_PAGES,
    STAFF_AREAS,
    STAFF_PAGES,
    Page,
)
from commons.site.paths import path_to
from commons.site.sections import is_on, section_of

register = template.Library()
AREAS = {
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


fold(register, "fixed_url")
fold(register, "fixed_static")
register.simple_tag(path_to)


@register.simple_tag
def come_back(request: HttpRequest) -> str:
    """The query that returns a visitor to this page after signing in or up."""
    if request.path.startswith("/accounts/"):
        target = request.GET.get("next", "")
    else:
        target = request.get_full_path() if request.method == "GET" else ""
    return "" if target in ("", "/") else f"?next={quote(target)}"


@register.simple_tag(takes_context=True)
def main_menu(context: Mapping[str, Any]) -> list[tuple[Any, str]]:
    """Each link's label and URL. Empty on an error page."""
    if "site_settings" not in context:
        return []
    request = context["request"]
    if SiteSettings.of(request).members_only and not request.user.is_authenticated:
        return []
    links = _links(request, MAIN_PAGES)
    if request.user.is_authenticated:
        links.append((_("People"), _links(request, PEOPLE_PAGES)[0][1]))
    return links


@register.inclusion_tag("site/tabs.html")
def tabs(request: HttpRequest, area: str, label: str) -> dict[str, Any]:
    links = _links(request, AREAS[area])
    return {"label": label, "links": links, "current": _current(request, links)}


@register.inclusion_tag("site/staff_tabs.html")
def staff_tabs(request: HttpRequest) -> dict[str, Any]:
    """A tab for each area, and below them the pages of the current one."""
    areas = {area: _links(request, pages) for area, pages in STAFF_PAGES.items()}
    areas = {area: links for area, links in areas.items() if links}
    page = _current(request, [link for links in areas.values() for link in links])
    pages = next((links for links in areas.values() if page in dict(links).values()), [])
    return {
        "links": [(STAFF_AREAS[area], links[0][1]) for area, links in areas.items()],
        "current": pages[0][1] if pages else None,
        "pages": pages,
        "page": page,
    }


def _links(request: HttpRequest, pages: list[Page]) -> list[tuple[Any, str]]:
    return [
        (page.label, fixed_url(page.url_name))
        for page in pages
        if is_on(request, _section(page.url_name)) and page.shown(request)
    ]


@cache
def _section(url_name: str) -> str:
    return section_of(resolve(reverse(url_name)).func)


def _current(request: HttpRequest, links: list[tuple[Any, str]]) -> str | None:
    return max(
        (url for _label, url in links if request.path.startswith(url)), key=len, default=None
    )
