"""A person's own list, and what they would rate things."""

from collections.abc import Collection
from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from recommender.api.access import CatalogueView
from recommender.api.parameters import (
    MAX_BASKET,
    MAX_LIMIT,
    PersonalParameters,
    as_personal_query,
    item_keys,
)
from recommender.api.related import ListingSerializer, listing_body
from recommender.api.shaping import Shaping, ShapingParameters
from recommender.errors import Forbidden, Refused
from recommender.models import SITE_REALM, Viewer
from recommender.people.identity import ids_of
from recommender.serving import prediction, recommend

WHOSE = (
    "The person's key. In the site's own catalogues, leave it out: you can only ask as yourself."
)


class RecommendationParameters(ShapingParameters, PersonalParameters):
    user = serializers.CharField(trim_whitespace=False, required=False, help_text=WHOSE)
    basket = item_keys(
        MAX_BASKET,
        required=False,
        help_text="With a catalogue's key: items that count as chosen, with or without a `user`.",
    )


class PredictionParameters(serializers.Serializer):
    user = serializers.CharField(trim_whitespace=False, required=False, help_text=WHOSE)
    item = serializers.ListField(
        child=serializers.CharField(trim_whitespace=False), min_length=1, max_length=MAX_LIMIT
    )
    method = serializers.ChoiceField(prediction.METHODS, default=prediction.METHODS[0])
    aspect = serializers.CharField(default="", help_text="Not the overall rating, but this one.")


class PredictionSerializer(serializers.Serializer):
    item = serializers.CharField()
    prediction = serializers.FloatField()
    low = serializers.FloatField(help_text="Four ratings in five fall from `low` to `high`.")
    high = serializers.FloatField()


class PredictionsSerializer(serializers.Serializer):
    results = PredictionSerializer(many=True)


_RECOMMENDATIONS, _PREDICTIONS = RecommendationParameters(), PredictionParameters()


class OfAPerson(CatalogueView):
    # The methods that the site's own catalogues do not offer.
    revealing: Collection[str]

    def person(self, values: dict[str, Any]) -> int:
        """The id of the person asked about, or 0 for one whom the catalogue does not know."""
        key, user = values.pop("user", None), self.request.user
        if self.domain.realm != SITE_REALM:
            if key is None:
                raise serializers.ValidationError({"user": [_("This field is required.")]})
            return ids_of(self.domain.realm, [key])[0]
        if values.get("method") in self.revealing:
            raise Forbidden(_("That method could give away what others rated. Use auto."))
        own = Viewer.of(user).person_id
        if own is None:
            self.permission_denied(self.request)
        if key not in (None, user.get_username()) and ids_of(SITE_REALM, [key]) != [own]:
            raise Forbidden(_("A person’s recommendations are theirs alone."))
        return own


class RecommendationsView(OfAPerson):
    revealing = ("factors",)

    @extend_schema(
        summary="What one person might like",
        parameters=[RecommendationParameters],
        responses=ListingSerializer,
    )
    def get(self, request: Request, catalogue: str) -> Response:
        """From their history as of this moment. Someone unknown gets what is popular."""
        values = _RECOMMENDATIONS.run_validation(request.query_params)
        shaping, basket = Shaping.taken_from(values, self), values.pop("basket", None)
        if basket:
            if not self.keyed:
                raise Refused(_("Only a third party’s catalogue takes a basket."))
            values["basket"] = list({*prediction.item_ids(self.domain, basket)} - {0})
        person = 0 if basket and "user" not in values else self.person(values)
        (listing,) = recommend(shaping.of(as_personal_query(catalogue, request, person, values)))
        return Response(listing_body(request, self.domain, listing, shaping))


class PredictionsView(OfAPerson):
    revealing = prediction.METHODS[1:]

    @extend_schema(
        summary="What one person would rate some items",
        parameters=[PredictionParameters],
        responses=PredictionsSerializer,
    )
    def get(self, request: Request, catalogue: str) -> Response:
        """Every item gets an answer: for an unknown one, the person's usual rating."""
        values = _PREDICTIONS.run_validation(request.query_params)
        keys, person = values.pop("item"), self.person(values)
        items = prediction.item_ids(self.domain, keys)
        found = prediction.predict(self.domain, [person] * len(keys), items, **values)
        # More digits would show what one member's new rating adds.
        digits = 1 if self.domain.realm == SITE_REALM else 4
        rows = zip(keys, *(column.round(digits).tolist() for column in found[:3]), strict=True)
        names = ("item", "prediction", "low", "high")
        return Response({"results": [dict(zip(names, row, strict=True)) for row in rows]})
