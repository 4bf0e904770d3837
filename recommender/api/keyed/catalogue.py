"""A third party's catalogue itself: its settings and quotas."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from recommender.api.access import KeyedView
from recommender.models import Catalogue
from recommender.tenants.settings import MAX_TITLE, configure


class CatalogueSerializer(serializers.Serializer):
    catalogue = serializers.CharField(source="key", read_only=True)
    title = serializers.CharField(max_length=MAX_TITLE, allow_blank=True)
    scale = serializers.ListField(
        child=serializers.FloatField(),
        min_length=2,
        max_length=2,
        allow_null=True,
        help_text="The lowest and the highest rating. Null takes them from the ratings given.",
    )
    kinds = serializers.DictField(
        child=serializers.FloatField(),
        help_text="What feedback of each kind is worth. One that is not listed is worth 1, "
        "0 counts for nothing, and less counts against the item.",
    )
    max_items = serializers.IntegerField(read_only=True, allow_null=True)
    max_signals = serializers.IntegerField(read_only=True, allow_null=True)
    requests_per_minute = serializers.IntegerField(read_only=True, allow_null=True)


class CatalogueSettingsView(KeyedView):
    @extend_schema(summary="A catalogue's settings and quotas", responses=CatalogueSerializer)
    def get(self, request: Request, catalogue: str) -> Response:
        return _shown(self.domain.catalogue())

    @extend_schema(
        summary="Change a catalogue's settings",
        request=CatalogueSerializer,
        responses=CatalogueSerializer,
    )
    def patch(self, request: Request, catalogue: str) -> Response:
        """What is left out stays as it is. `kinds` replaces all the weights."""
        given = CatalogueSerializer(partial=True).run_validation(request.data)
        return _shown(configure(self.viewer, catalogue, **given))


def _shown(catalogue: Catalogue) -> Response:
    return Response(CatalogueSerializer(catalogue).data)
