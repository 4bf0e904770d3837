"""The tags that a person is likely to use, and those that are likely to fit an item."""

from collections.abc import Sequence

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from recommender.api.access import CatalogueView
from recommender.api.personal import WHOSE, OfAPerson
from recommender.errors import Unknown
from recommender.models.tags import MAX_TAG
from recommender.tags.actions import find_item
from recommender.tags.predicting import predicted
from recommender.tags.suggesting import Suggestion, suggest

MOST_TAGS = 50


class TagPredictionParameters(serializers.Serializer):
    item = serializers.CharField(trim_whitespace=False, help_text="The item's key.")
    limit = serializers.IntegerField(default=5, min_value=1, max_value=MOST_TAGS)


class TagSuggestionParameters(TagPredictionParameters):
    user = serializers.CharField(trim_whitespace=False, required=False, help_text=WHOSE)
    typed = serializers.CharField(
        default="", allow_blank=True, max_length=MAX_TAG, help_text="The start of a tag."
    )
    chosen = serializers.ListField(
        child=serializers.CharField(max_length=MAX_TAG),
        default=list,
        max_length=MOST_TAGS,
        help_text="Tags that the person has picked and not yet sent.",
    )


class LikelyTagSerializer(serializers.Serializer):
    tag = serializers.CharField()
    score = serializers.FloatField(help_text="From 0 to 1.")
    reason = serializers.CharField()


class LikelyTagsSerializer(serializers.Serializer):
    results = LikelyTagSerializer(many=True)


_SUGGESTIONS, _PREDICTIONS = TagSuggestionParameters(), TagPredictionParameters()


class TagSuggestionsView(OfAPerson):
    revealing = ()

    @extend_schema(
        summary="The tags that one person might give an item",
        parameters=[TagSuggestionParameters],
        responses=LikelyTagsSerializer,
    )
    def get(self, request: Request, catalogue: str) -> Response:
        """From their tags as of this moment. An unknown person or item gets suggestions too."""
        values = _SUGGESTIONS.run_validation(request.query_params)
        person = self.person(values)
        try:
            item = find_item(self.viewer, self.domain, values.pop("item")).pk
        except Unknown:
            item = 0
        return _as_response(suggest(self.domain, person, item, **values))


class TagPredictionsView(CatalogueView):
    @extend_schema(
        summary="The tags that fit an item and that it lacks",
        parameters=[TagPredictionParameters],
        responses=LikelyTagsSerializer,
    )
    def get(self, request: Request, catalogue: str) -> Response:
        """From association rules and its text. Only likely ones, so there may be none."""
        values = _PREDICTIONS.run_validation(request.query_params)
        item = find_item(self.viewer, self.domain, values["item"])
        return _as_response(predicted(self.domain, item.pk, values["limit"]))


def _as_response(found: Sequence[Suggestion]) -> Response:
    rows = [{"tag": name, "score": round(score, 4), "reason": why} for name, score, why in found]
    return Response({"results": rows})
