"""The query string of a related list, for endpoints and pages alike."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from recommender.algorithms import MEASURES
from recommender.errors import Refused
from recommender.models import Viewer
from recommender.serving import GRID_SIZE, Query
from recommender.serving.attribution import visitor_of
from recommender.serving.filters import FILTERS
from recommender.serving.query import MAX_DEPTH

MAX_LIMIT = 200


class FilterParameters(serializers.Serializer):
    category = serializers.CharField(required=False, help_text="A category's name.")
    language = serializers.CharField(required=False, help_text="An ISO 639 code.")


class ListParameters(FilterParameters):
    measure = serializers.ChoiceField(MEASURES, required=False, help_text="The default is `l2`.")
    dial = serializers.FloatField(
        required=False,
        min_value=0,
        max_value=1,
        help_text="Adjusts `l2`, from 0 (niche) through 0.5 (unchanged) to 1 (popular).",
    )
    limit = serializers.IntegerField(default=GRID_SIZE, min_value=1, max_value=MAX_LIMIT)
    offset = serializers.IntegerField(default=0, min_value=0, max_value=MAX_DEPTH)
    build = serializers.IntegerField(required=False, help_text="Set by `next`.")


class RelatedParameters(ListParameters):
    item = serializers.CharField(trim_whitespace=False, help_text="The item's key.")


def for_page(parameters: serializers.Serializer, data: Mapping[str, Any]) -> dict[str, Any]:
    """The validated values of a page's query string or form."""
    try:
        return parameters.run_validation(data)
    except serializers.ValidationError as error:
        names = {"names": ", ".join(map(str, error.detail))}
        raise Refused(_("This link has a wrong value for: %(names)s.") % names) from error


def as_query(catalogue: str, request: Any, item: str, values: Mapping[str, Any]) -> Query:
    """`values` are validated ListParameters."""
    filters = {name: values[name] for name in FILTERS if name in values}
    others = {name: value for name, value in values.items() if name not in (*FILTERS, "item")}
    return Query(
        catalogue,
        Viewer.of(request.user),
        [item],
        filters=filters,
        visitor=visitor_of(request),
        **others,
    )
