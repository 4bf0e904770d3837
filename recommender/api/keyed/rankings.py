"""Putting a third party's own list in order."""

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from recommender.algorithms import MODELS
from recommender.api.access import KeyedView
from recommender.api.parameters import MAX_BASKET, FilterParameters, item_keys
from recommender.api.related import ListingSerializer, listing_body
from recommender.api.shaping import Shaping, ShapingSerializer
from recommender.people.identity import ids_of
from recommender.serving import Query, recommend
from recommender.serving.filters import FILTERS
from recommender.serving.prediction import item_ids
from recommender.serving.query import MAX_DEPTH


class RankingQuestionSerializer(ShapingSerializer, FilterParameters):
    items = item_keys(MAX_DEPTH, help_text="The keys to put in order.")
    user = serializers.CharField(trim_whitespace=False, required=False, help_text="Whom it is for.")
    basket = item_keys(MAX_BASKET, default=list, help_text="These count as chosen.")
    method = serializers.CharField(
        required=False, max_length=100, help_text=f"{', '.join(MODELS)} or `workflow:NAME`."
    )
    parameters = serializers.DictField(
        child=serializers.CharField(allow_blank=True), default=dict, help_text="A workflow's."
    )

    def validate_parameters(self, given: dict[str, str]) -> dict[str, str]:
        if not all(name.isprintable() for name in given):
            raise serializers.ValidationError(_("A parameter’s name is plain text."))
        return given


class RankingSerializer(ListingSerializer):
    left_out = serializers.ListField(
        child=serializers.CharField(), help_text="Keys that are unknown, hidden or filtered out."
    )


_QUESTION = RankingQuestionSerializer()


class RankingsView(KeyedView):
    read_only_keys = True

    @extend_schema(
        summary="Put some items in order for a person or a basket",
        request=RankingQuestionSerializer,
        responses=RankingSerializer,
    )
    def post(self, request: Request, catalogue: str) -> Response:
        """Every visible item comes back. It changes nothing, so a read-only key may ask."""
        asked, domain = _QUESTION.run_validation(request.data), self.domain
        shaping, keys = Shaping.taken_from(asked, self), asked["items"]
        supplied = dict(zip(keys, item_ids(domain, keys), strict=True))
        ids = [pk for pk in dict.fromkeys(supplied.values()) if pk]
        query = Query(
            catalogue,
            self.viewer,
            people=ids_of(domain.realm, [asked["user"]]) if "user" in asked else [0],
            basket=list({*item_ids(domain, asked["basket"])} - {0}),
            supplied=ids,
            filters={name: asked[name] for name in FILTERS if name in asked} | {"among": ids},
            method=asked.get("method"),
            parameters=asked["parameters"],
            limit=len(ids),
        )
        (listing,) = recommend(shaping.of(query))
        shown = {card.item["id"] for card in listing.cards}
        left_out = [key for key, pk in supplied.items() if pk not in shown]
        return Response(listing_body(request, domain, listing, shaping) | {"left_out": left_out})
