from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from recommender.api.access import CatalogueView
from recommender.api.search import TypedField
from recommender.clicks.part import MAX_REWRITES
from recommender.clicks.rewrites import SHOWN, rewrites_of


class RewriteParameters(serializers.Serializer):
    q = TypedField()
    limit = serializers.IntegerField(default=SHOWN, min_value=1, max_value=MAX_REWRITES)


class RewriteSerializer(serializers.Serializer):
    rewrite = serializers.CharField()
    score = serializers.FloatField(help_text="From 0 to 1.")


class RewritesSerializer(serializers.Serializer):
    results = RewriteSerializer(many=True)


class RewritesView(CatalogueView):
    @extend_schema(
        summary="List a query's rewrites",
        parameters=[RewriteParameters],
        responses=RewritesSerializer,
    )
    def get(self, request: Request, catalogue: str) -> Response:
        """Queries that lead to the same items, best first. Only cleared ones are ever given."""
        values = RewriteParameters().run_validation(request.query_params)
        found = rewrites_of(self.domain, values["q"], values["limit"])
        return Response({"results": [{"rewrite": text, "score": score} for text, score in found]})
