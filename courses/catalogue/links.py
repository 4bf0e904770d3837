"""From codes, as a rule or a page names them, to the courses that now have them."""

from collections.abc import Collection
from typing import Any, NamedTuple

from django.db.models import QuerySet

from courses.catalogue.codes import key_of
from courses.catalogue.models import Listing
from courses.catalogue.models.course import page_of
from recommender.sql import Among, compiled


class Link(NamedTuple):
    """A code. Only a course of the catalogue has a title and a page."""

    code: str
    title: str = ""
    url: str = ""
    id: int | None = None
    note: str = ""


def links_to(codes: Collection[str]) -> list[Link]:
    rows = _named(keys=[key_of(code) for code in codes]) if codes else []
    known = {key: (title, page_of(slug), pk) for key, title, slug, pk in rows}
    return [Link(code, *known.get(key_of(code), ())) for code in codes]


@compiled
def _named(*, keys: list[str]) -> QuerySet[Any, Any]:
    listings = Listing.objects.current().filter(key__in=Among(keys, text=True))
    return listings.values_list("key", "course__title", "course__slug", "course")
