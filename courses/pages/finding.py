"""Finding courses by code, words and filters."""

from collections.abc import Mapping
from typing import Any

from django.db.models import F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Lower
from django.utils.translation import gettext_lazy as _
from rest_framework import serializers

from courses import cards
from courses.catalogue import choices, filtering
from courses.catalogue.models import Listing
from courses.domain import DOMAIN
from recommender.api.search import ExactField, TypedField
from recommender.models import ANONYMOUS
from recommender.search import MAX_RESULTS
from recommender.search.items import find_ids, item_titles
from recommender.search.spelling import forgiving
from recommender.serving.filters import Gate, eligible, normalised
from recommender.sql import compiled

_BY_CODE = ("subject", "level", "number", "pk")
ORDERS: dict[str, tuple[Any, tuple[Any, ...]]] = {
    "": (_("Best match"), _BY_CODE),
    "rating": (_("Best rated"), (F("stars").desc(nulls_last=True), "-review_count", *_BY_CODE)),
    "workload": (_("Lightest"), (F("hours").asc(nulls_last=True), *_BY_CODE)),
    "gpa": (_("Highest grades"), (F("gpa").desc(nulls_last=True), *_BY_CODE)),
    "size": (_("Most taken"), ("-size", *_BY_CODE)),
}


class Wanted(choices.CourseFilters):
    q = TypedField(required=False, help_text="A code in any spelling, its start, or words.")
    exact = ExactField()
    order = serializers.ChoiceField(
        list(ORDERS), required=False, help_text="The default is the best match, or else by code."
    )


def find(chosen: Mapping[str, Any], limit: int, offset: int = 0) -> list[dict[str, Any]]:
    """The cards for validated `Wanted` values."""
    filters = normalised(choices.as_filters(chosen))
    text, order = chosen.get("q", ""), chosen.get("order", "")
    if text and not order:
        ids = _matching(text, offset + limit, filters)[offset:]
    else:
        if text:
            filters["among"] = _matching(text, MAX_RESULTS, filters)
        ids = [pk for (pk,) in _sorted(order, offset, limit, **filters)]
    items = filter(None, Gate(DOMAIN, ANONYMOUS, {}).check(ids))
    return cards.from_items(items, chosen.get("subject") or text)


def find_forgiving(
    chosen: Mapping[str, Any], limit: int, offset: int
) -> tuple[list[dict[str, Any]], str | None]:
    """The cards, and the correction that they are for if the text itself finds nothing."""
    sources = [] if chosen.get("exact") else [item_titles(DOMAIN)]

    def cards_for(text: str, limit: int, offset: int) -> list[dict[str, Any]]:
        return find({**chosen, "q": text}, limit, offset)

    return forgiving(cards_for, sources, chosen.get("q", ""), limit, offset)


def _matching(text: str, limit: int, filters: Mapping[str, Any]) -> list[int]:
    """Failing the text as a whole: “CS 225 Data Structures”, “cs graphs”, and a teacher's name."""
    if found := find_ids(DOMAIN, text, limit, filters):
        return found
    first, _space, rest = text.partition(" ")
    for code in (f"{first} {rest.partition(' ')[0]}", first) if rest else ():
        if among := filtering.named(code):
            words = text.removeprefix(code).strip()
            matching = set(find_ids(DOMAIN, words, MAX_RESULTS, filters))
            return [pk for pk in among if pk in matching][:limit]
    if "instructor" not in filters and (ids := choices.instructors_called(text)):
        return [pk for (pk,) in _sorted("", 0, limit, instructor=ids, **filters)]
    return []


@compiled
def _sorted(order: str, offset: int, limit: int, **values: Any) -> QuerySet[Any, Any]:
    courses = eligible(DOMAIN, values).order_by(*ORDERS[order][1])
    if "category" in values and not order:
        # By the code that a cross-listed course has in this subject.
        listings = Listing.objects.alias(lower=Lower("subject")).filter(course=OuterRef("pk"))
        code = listings.filter(lower=values["category"]).values("code")[:1]
        courses = courses.alias(code=Subquery(code)).order_by("code", "pk")
    return courses.values_list("pk")[offset : offset + limit]
