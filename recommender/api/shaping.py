"""Filters and boosts on attributes, which every list of a third party's catalogue takes."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from recommender.api.access import CatalogueView
from recommender.errors import Refused
from recommender.serving import Query, attributes
from recommender.serving.boosts import LEAST_FACTOR, MAX_BOOSTS, MOST_FACTOR, Boost

_FILTER = 'Conditions on attributes: `{"colour": ["red", "blue"], "price": {"lt": 20}}`.'
_BOOST = 'A factor of 2 halves an item’s place: `[{"filter": {"sale": true}, "factor": 2}]`.'
_ATTRIBUTES = "Whether each result carries its `attributes`."


@extend_schema_field({"type": "object", "additionalProperties": {}})
class ConditionsField(serializers.Field):
    def to_internal_value(self, data: Any) -> dict[str, Any]:
        try:
            return attributes.as_filters(data)
        except Refused as refusal:
            raise serializers.ValidationError(str(refusal)) from None


class BoostSerializer(serializers.Serializer):
    filter = ConditionsField()
    factor = serializers.FloatField(min_value=LEAST_FACTOR, max_value=MOST_FACTOR)

    def validate_factor(self, factor: float) -> float:
        if not factor > 0:
            raise serializers.ValidationError(_("Give a number."))
        return factor


class ShapingSerializer(serializers.Serializer):
    """In a body."""

    filter = ConditionsField(required=False, help_text=_FILTER)
    boost = serializers.ListField(
        child=BoostSerializer(), required=False, max_length=MAX_BOOSTS, help_text=_BOOST
    )
    attributes = serializers.BooleanField(default=False, help_text=_ATTRIBUTES)


_IN_A_BODY = ShapingSerializer()


class JsonText(serializers.CharField):
    """What the field of the same name takes in a body."""

    def run_validation(self, *given: Any) -> Any:
        text = super().run_validation(*given)
        try:
            return _IN_A_BODY.fields[str(self.field_name)].run_validation(json.loads(text))
        except (ValueError, RecursionError):
            raise serializers.ValidationError(_("This is not JSON.")) from None


class ShapingParameters(serializers.Serializer):
    """In a query string."""

    filter = JsonText(required=False, help_text=f"JSON. {_FILTER}")
    boost = JsonText(required=False, help_text=f"JSON. {_BOOST}")
    attributes = serializers.BooleanField(default=False, help_text=_ATTRIBUTES)


class Shaping(NamedTuple):
    filters: dict[str, Any]
    boosts: list[Boost]
    attributes: bool

    @classmethod
    def taken_from(cls, values: dict[str, Any], view: CatalogueView) -> "Shaping":
        boosts = [Boost(each["filter"], each["factor"]) for each in values.pop("boost", ())]
        shaping = cls(values.pop("filter", {}), boosts, values.pop("attributes"))
        if any(shaping) and not view.keyed:
            raise Refused(_("Only a third party’s items have attributes."))
        return shaping

    def of(self, query: Query) -> Query:
        if not (self.filters or self.boosts):
            return query
        return replace(query, filters={**query.filters, **self.filters}, boosts=self.boosts)

    def add_attributes(self, results: Sequence[dict[str, Any]], ids: list[int]) -> None:
        if self.attributes:
            for result, its in zip(results, attributes.of_items(ids), strict=True):
                result["attributes"] = its


PLAIN = Shaping({}, [], False)
