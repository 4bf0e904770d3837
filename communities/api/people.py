from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from commons.accounts.api.base import OwnViewSet
from commons.accounts.api.friends import PeopleViewSet
from commons.accounts.people import Relation
from commons.site.api import NamedPersonSerializer
from communities.models import Community
from communities.people import SimilarPeople, friends_in
from recommender.models import Person, Viewer


class SharedCommunitySerializer(serializers.Serializer):
    item = serializers.CharField()
    title = serializers.CharField()
    url = serializers.CharField()


class SimilarPersonSerializer(serializers.Serializer):
    person = NamedPersonSerializer()
    relation = serializers.ChoiceField(Relation.choices)
    communities = SharedCommunitySerializer(many=True, help_text="Those in common.")


class SimilarPeopleSerializer(serializers.Serializer):
    next = serializers.URLField(allow_null=True)
    results = SimilarPersonSerializer(many=True)


class SliceParameters(serializers.Serializer):
    limit = serializers.IntegerField(min_value=1, max_value=100, default=20)
    offset = serializers.IntegerField(min_value=0, default=0)


class SimilarPeopleViewSet(OwnViewSet):
    """The list is never counted, because that would mean checking everyone in it."""

    @extend_schema(
        summary="People like you", parameters=[SliceParameters], responses=SimilarPeopleSerializer
    )
    def retrieve(self, request: Request) -> Response:
        asked = SliceParameters().run_validation(request.query_params)
        start, stop = asked["offset"], asked["offset"] + asked["limit"]
        found = SimilarPeople(self.actor.person_id)[start : stop + 1]
        further = replace_query_param(request.build_absolute_uri(), "offset", stop)
        page = {
            "results": found[: stop - start],
            "next": further if found[stop - start :] else None,
        }
        return Response(SimilarPeopleSerializer(page).data)


@extend_schema_view(
    list=extend_schema(summary="Your friends who are members", tags=["communities"])
)
class FriendsInCommunityViewSet(PeopleViewSet):
    def get_queryset(self) -> QuerySet[Person]:
        community = Community.objects.find(Viewer.of(self.actor), self.kwargs["slug"])
        return friends_in(self.actor.person_id, community.pk)
