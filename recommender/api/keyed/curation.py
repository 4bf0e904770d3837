"""What a third party pins to an item's related list, and removes from it."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from recommender.api.access import ManagerView
from recommender.api.keyed.batches import Parameter
from recommender.intake import curation, rows
from recommender.serving.curation import MAX_PINNED, MAX_REMOVED


class CuratedItemParameters(serializers.Serializer):
    item = Parameter(rows.key, required=True, help_text="The item whose list it is.")


class ItemCurationSerializer(serializers.Serializer):
    pinned = serializers.ListField(
        child=Parameter(rows.key), max_length=MAX_PINNED, help_text="These come first, in order."
    )
    removed = serializers.ListField(
        child=Parameter(rows.key), max_length=MAX_REMOVED, help_text="These never appear."
    )


class CurationView(ManagerView):
    def item(self) -> str:
        return CuratedItemParameters().run_validation(self.request.query_params)["item"]

    @extend_schema(
        summary="An item's pins and removals",
        parameters=[CuratedItemParameters],
        responses=ItemCurationSerializer,
    )
    def get(self, request: Request, catalogue: str) -> Response:
        return Response(curation.curation_of(self.domain, self.item()))

    @extend_schema(
        summary="Replace an item's pins and removals",
        parameters=[CuratedItemParameters],
        request=ItemCurationSerializer,
        responses=ItemCurationSerializer,
    )
    def put(self, request: Request, catalogue: str) -> Response:
        wanted = ItemCurationSerializer().run_validation(request.data)
        curation.curate(self.viewer, self.domain, self.item(), **wanted)
        return self.get(request, catalogue)
