"""Cursor paging: rows that are added or deleted meanwhile make no page repeat or skip others."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db.models import Q, QuerySet
from drf_spectacular.utils import inline_serializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param

PAGE_SIZE, LARGEST_PAGE = 100, 1000


class PageParameters(serializers.Serializer):
    limit = serializers.IntegerField(default=PAGE_SIZE, min_value=1, max_value=LARGEST_PAGE)
    cursor = serializers.RegexField(
        r"^[0-9]-[0-9]{1,18}-[0-9]{1,18}$", required=False, help_text="Set by `next`."
    )


def page_of(name: str, shape: type[serializers.Serializer]) -> serializers.Serializer:
    following = serializers.URLField(allow_null=True, help_text="The next page.")
    return inline_serializer(name, {"results": shape(many=True), "next": following})


def paged(
    request: Request, asked: Mapping[str, Any], tables: Sequence[QuerySet[Any, Any]], by: str = "id"
) -> tuple[list[dict[str, Any]], str | None]:
    """A page of the tables' `values()`, one table after another, and the next page's address.

    Each is in the order of `by`, a number that leads an index, and then of `id`.
    """
    first, leading, last = map(int, asked.get("cursor", "0-0-0").split("-"))
    limit, found = asked["limit"], list[tuple[int, dict[str, Any]]]()
    for number, rows in enumerate(tables[first:], first):
        if number == first:
            rows = rows.filter(
                Q(**{f"{by}__gt": leading}) | Q(id__gt=last), **{f"{by}__gte": leading}
            )
        # One more than the page holds tells whether there is another.
        found += [(number, row) for row in rows.order_by(by, "id")[: limit + 1 - len(found)]]
    following = None
    if len(found) > limit:
        number, row = found[limit - 1]
        cursor = f"{number}-{row[by]}-{row['id']}"
        following = replace_query_param(request.build_absolute_uri(), "cursor", cursor)
    return [row for _number, row in found[:limit]], following
