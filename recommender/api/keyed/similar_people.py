"""The people of a third party's catalogue who are most like one of them."""

from django.utils.translation import ngettext
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from recommender.api.access import KeyedView
from recommender.people.identity import ids_of
from recommender.serving import GRID_SIZE
from recommender.serving.people import MAX_PEOPLE, Match, people_like


class SimilarPeopleParameters(serializers.Serializer):
    user = serializers.CharField(trim_whitespace=False, help_text="The person's key.")
    limit = serializers.IntegerField(default=GRID_SIZE, min_value=1, max_value=MAX_PEOPLE)


class AlikePersonSerializer(serializers.Serializer):
    user = serializers.CharField(source="person.key")
    shared = serializers.SerializerMethodField(help_text="How many items both have chosen.")
    reason = serializers.SerializerMethodField()

    def get_shared(self, match: Match) -> int:
        return len(match.shared)

    def get_reason(self, match: Match) -> str:
        count = len(match.shared)
        return ngettext("%d choice in common", "%d choices in common", count) % count


class AlikePeopleSerializer(serializers.Serializer):
    results = AlikePersonSerializer(many=True)


class SimilarPeopleView(KeyedView):
    @extend_schema(
        summary="The people most like one person",
        parameters=[SimilarPeopleParameters],
        responses=AlikePeopleSerializer,
    )
    def get(self, request: Request, catalogue: str) -> Response:
        """Best first, by the share of their choices that they have in common."""
        asked = SimilarPeopleParameters().run_validation(request.query_params)
        (person,) = ids_of(self.domain.realm, [asked["user"]])
        matches = people_like(self.domain, person, 0, asked["limit"])
        return Response(AlikePeopleSerializer({"results": matches}).data)
