"""What the site's search can find. A result is a dict with at least `title` and `url`."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any, NamedTuple

from django.http import HttpRequest
from django.urls import reverse
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from commons.accounts.finding import MEMBERS, find_people
from commons.site.sections import is_on
from communities import finding
from communities.domain import DOMAIN as COMMUNITIES
from courses.domain import DOMAIN as COURSES
from courses.pages.finding import find as find_courses
from recommender.models import Domain, Viewer
from recommender.search.items import item_titles, suggest_items
from recommender.search.spelling import Titles
from recommender.search.tags import find_tags, tag_titles

Result = dict[str, Any]
# Takes the viewer, the text, a limit and an offset.
Finder = Callable[[Viewer, str, int, int], list[Result]]


class Kind(NamedTuple):
    """Its results are drawn by the partial of its name in templates/search/kinds.html."""

    label: str | Promise
    more: str | Promise
    nothing: str | Promise
    symbol: str
    find: Finder
    # The field of a result by which the rest of the API knows it.
    key: str
    # What a misspelt search may be corrected to. Never anything private.
    titles: Callable[[Viewer], Titles]
    # For the navigation's box. Never anything private.
    suggest: Finder | None = None
    # The catalogue whose items these are, and whose clicks complete what is being typed.
    domain: Domain | None = None
    # It is left out while staff have this section of the site switched off.
    section: str = ""


def _items(domain: Domain) -> Finder:
    def suggest(viewer: Viewer, text: str, limit: int, offset: int) -> list[Result]:
        cards = suggest_items(domain, text, limit, offset)
        for card in cards:
            card["url"] = domain.url(card)
            if domain.known_by_key and card["key"] != card["title"]:
                card["title"] = f"{card['key']} {card['title']}"
        return cards

    return suggest


def _courses(viewer: Viewer, text: str, limit: int, offset: int, tag: str = "") -> list[Result]:
    return find_courses({"q": text, "tag": tag}, limit, offset)


def _people(viewer: Viewer, text: str, limit: int, offset: int) -> list[Result]:
    return [
        {"id": pk, "name": name, "title": name, "url": reverse("profile", args=[pk])}
        for pk, name in find_people(viewer, text, limit, offset)
    ]


@cache
def _tags_of(*domains: Domain) -> Kind:
    def find(viewer: Viewer, text: str, limit: int, offset: int) -> list[Result]:
        return [
            {"title": tag.name, "url": tag.url, "amount": tag.amount}
            for tag in find_tags(domains, text, limit, offset)
        ]

    words = _("Tags"), _("More tags"), _("No tag matches")
    return Kind(*words, "tag", find, "title", lambda viewer: tag_titles(domains), find)


KINDS = {
    "communities": Kind(
        _("Communities"),
        _("More communities"),
        _("No community matches"),
        "users-round",
        finding.community_results,
        "key",
        lambda viewer: item_titles(COMMUNITIES),
        _items(COMMUNITIES),
        COMMUNITIES,
        section="communities",
    ),
    "courses": Kind(
        _("Courses"),
        _("More courses"),
        _("No course matches"),
        "graduation-cap",
        _courses,
        "key",
        lambda viewer: item_titles(COURSES),
        _items(COURSES),
        COURSES,
        section="courses",
    ),
    "tags": _tags_of(COMMUNITIES, COURSES),
    "people": Kind(
        _("People"),
        _("More people"),
        _("Nobody by that name"),
        "user-round",
        _people,
        "id",
        lambda viewer: Titles(MEMBERS, viewer),
        _people,
    ),
    "discussions": Kind(
        _("Discussions"),
        _("More discussions"),
        _("No discussion matches"),
        "messages-square",
        finding.discussion_results,
        "topic",
        finding.topic_titles,
        section="communities",
    ),
}


def kinds_for(request: HttpRequest) -> dict[str, Kind]:
    kinds = {name: kind for name, kind in KINDS.items() if is_on(request, kind.section)}
    if tagged := [kind.domain for kind in kinds.values() if kind.domain]:
        kinds["tags"] = _tags_of(*tagged)
    else:
        del kinds["tags"]
    return kinds


def carrying(kinds: dict[str, Kind], tag: str) -> dict[str, Kind]:
    """With a tag, only the kinds that can have one, and only their items that do."""
    if not tag:
        return kinds
    finders = {"communities": finding.community_results, "courses": _courses}
    return {
        name: kinds[name]._replace(find=partial(find, tag=tag))
        for name, find in finders.items()
        if name in kinds
    }
