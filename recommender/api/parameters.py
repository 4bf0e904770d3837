"""The query string of a related list, for endpoints and pages alike."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from recommender.algorithms import MODELS
from recommender.api.access import Grant
from recommender.api.shaping import ShapingParameters
from recommender.errors import Refused
from recommender.models import Viewer
from recommender.models.catalogue import MAX_KEY
from recommender.models.tags import MAX_TAG
from recommender.serving import GRID_SIZE, Query
from recommender.serving.attribution import visitor_for, visitor_of
from recommender.serving.filters import FILTERS
from recommender.serving.query import ALL_MEASURES, MAX_DEPTH, MAX_SEEN, PARAMETER

MAX_LIMIT = 200
MAX_BASKET = 100
A_WORKFLOW = f"`workflow:NAME`, with its parameters as `{PARAMETER}NAME=VALUE`."


def item_keys(most: int, **options: Any) -> serializers.ListField:
    key = serializers.CharField(max_length=MAX_KEY, trim_whitespace=False)
    return serializers.ListField(child=key, max_length=most, **options)


class FilterParameters(serializers.Serializer):
    category = serializers.CharField(required=False, help_text="A category's name.")
    tag = serializers.CharField(
        required=False, allow_blank=True, max_length=MAX_TAG, help_text="A tag's name."
    )
    language = serializers.CharField(required=False, help_text="An ISO 639 code.")


class ListParameters(FilterParameters):
    measure = serializers.ChoiceField(
        ALL_MEASURES, required=False, help_text="The default is `l2` or, with only links, `svd`."
    )
    dial = serializers.FloatField(
        required=False,
        min_value=0,
        max_value=1,
        help_text="Adjusts `l2`, from 0 (niche) through 0.5 (unchanged) to 1 (popular).",
    )
    limit = serializers.IntegerField(default=GRID_SIZE, min_value=1, max_value=MAX_LIMIT)
    offset = serializers.IntegerField(default=0, min_value=0, max_value=MAX_DEPTH)
    build = serializers.IntegerField(required=False, help_text="Set by `next`.")


class RelatedParameters(ShapingParameters, ListParameters):
    item = serializers.CharField(trim_whitespace=False, help_text="The item's key.")
    method = serializers.CharField(required=False, max_length=100, help_text=A_WORKFLOW)
    user = serializers.CharField(
        trim_whitespace=False,
        required=False,
        help_text="With a catalogue's key: who is looking, for experiments.",
    )


def for_page(parameters: serializers.Serializer, data: Mapping[str, Any]) -> dict[str, Any]:
    """The validated values of a page's query string or form."""
    try:
        return parameters.run_validation(data)
    except serializers.ValidationError as error:
        names = {"names": ", ".join(map(str, error.detail))}
        raise Refused(_("This link has a wrong value for: %(names)s.") % names) from error


def as_query(catalogue: str, request: Any, item: str, values: Mapping[str, Any]) -> Query:
    """`values` are validated ListParameters."""
    return _query(catalogue, request, values, items=[item])


class PersonalParameters(FilterParameters):
    method = serializers.CharField(
        required=False,
        max_length=100,
        help_text=f"One of {', '.join(MODELS)} (default: `auto`), or {A_WORKFLOW}",
    )
    limit = serializers.IntegerField(default=GRID_SIZE, min_value=1, max_value=MAX_LIMIT)
    seen = serializers.RegexField(
        rf"^[0-9a-f]{{1,15}}(\.[0-9a-f]{{1,15}}){{0,{MAX_SEEN}}}$",
        required=False,
        help_text="Set by `next`.",
    )
    build = serializers.IntegerField(required=False, help_text="Set by `next`.")

    def validate_seen(self, text: str) -> list[int]:
        return [int(number, 16) for number in text.split(".")]


def as_personal_query(
    catalogue: str, request: Any, person: int, values: Mapping[str, Any]
) -> Query:
    """`values` are validated PersonalParameters."""
    return on_behalf(_query(catalogue, request, values, people=[person]), request, person)


def on_behalf(query: Query, request: Any, person: int) -> Query:
    """The holder of a catalogue's key speaks for its people, who have no accounts here."""
    if person and isinstance(getattr(request, "auth", None), Grant):
        return replace(query, visitor=visitor_for(person), person=person)
    return query


def _query(catalogue: str, request: Any, values: Mapping[str, Any], **subjects: Any) -> Query:
    filters = {name: values[name] for name in FILTERS if name in values}
    others = {name: value for name, value in values.items() if name not in (*FILTERS, "item")}
    if "method" in values:
        given = request.GET.dict().items()
        others["parameters"] = {
            name.removeprefix(PARAMETER): text for name, text in given if name.startswith(PARAMETER)
        }
    viewer, visitor = Viewer.of(request.user), visitor_of(request)
    return Query(catalogue, viewer, filters=filters, visitor=visitor, **subjects, **others)
