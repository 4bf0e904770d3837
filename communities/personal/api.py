"""The caller's own taste and dismissals."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from commons.accounts.api.base import OwnViewSet
from communities.domain import DOMAIN
from communities.models import Community
from communities.personal import actions, beliefs
from communities.views.lookup import find
from recommender.serving import taste
from recommender.serving.circles import CIRCLES


class TasteSerializer(serializers.Serializer):
    interests = serializers.ListField(child=serializers.CharField(), help_text="Category names.")
    words = serializers.DictField(
        child=serializers.IntegerField(), help_text="1 for more of a word, and -1 for less."
    )
    inferred_words = serializers.ListField(
        child=serializers.CharField(), read_only=True, help_text="From your history."
    )
    favoured = serializers.ListField(child=serializers.ChoiceField(CIRCLES))
    implicit = serializers.BooleanField(
        help_text="Whether visits, reading time and posts count. False deletes the first two."
    )


class NamedCommunitySerializer(serializers.Serializer):
    key = serializers.CharField()
    slug = serializers.CharField()
    title = serializers.CharField()


class InfluenceSerializer(serializers.Serializer):
    community = NamedCommunitySerializer()
    weight = serializers.FloatField(help_text="A join is worth 1.")
    signals = serializers.ListField(
        child=serializers.CharField(), help_text="Of: join, rating, posts, visits, imported."
    )
    ignored = serializers.BooleanField()


class TasteViewSet(OwnViewSet):
    serializer_class = TasteSerializer

    @extend_schema(summary="What the site believes about your taste")
    def retrieve(self, request: Request) -> Response:
        person_id = self.actor.person_id
        stated = vars(taste.taste_of(DOMAIN, person_id))
        inferred = {"inferred_words": beliefs.inferred_words(person_id)}
        return Response(TasteSerializer(stated | inferred).data)

    @extend_schema(summary="Replace any of its fields")
    def partial_update(self, request: Request) -> Response:
        actions.change(self.actor, **TasteSerializer(partial=True).run_validation(request.data))
        return self.retrieve(request)


class InfluenceViewSet(OwnViewSet):
    queryset = Community.objects.none()
    serializer_class = InfluenceSerializer

    @extend_schema(summary="What in your history shapes your lists")
    def list(self, request: Request) -> Response:
        influences: Any = beliefs.influences(self.actor.person_id)
        page = self.paginate_queryset(influences)
        return self.get_paginated_response(InfluenceSerializer(page, many=True).data)

    @extend_schema(
        summary="Ignore a community of your history", request=None, responses={204: None}
    )
    def update(self, request: Request, slug: str) -> Response:
        actions.set_ignored(self.actor, find(request, slug), True)
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(summary="Let it count again")
    def destroy(self, request: Request, slug: str) -> Response:
        actions.set_ignored(self.actor, find(request, slug), False)
        return Response(status=status.HTTP_204_NO_CONTENT)


class DismissalViewSet(OwnViewSet):
    queryset = Community.objects.none()
    serializer_class = NamedCommunitySerializer

    @extend_schema(summary="The communities that you are not interested in")
    def list(self, request: Request) -> Response:
        page = self.paginate_queryset(beliefs.dismissed(self.actor.person_id))
        return self.get_paginated_response(NamedCommunitySerializer(page, many=True).data)

    @extend_schema(summary="Not interested", request=None, responses={204: None})
    def update(self, request: Request, slug: str) -> Response:
        actions.set_dismissed(self.actor, find(request, slug), True)
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(summary="Undo a dismissal")
    def destroy(self, request: Request, slug: str) -> Response:
        actions.set_dismissed(self.actor, find(request, slug), False)
        return Response(status=status.HTTP_204_NO_CONTENT)
