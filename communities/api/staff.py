"""What staff decide: who owns an ownerless community, and which duplicates merge."""

from collections.abc import Mapping
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from commons.site.api import bodiless, done
from commons.site.permissions import require_staff
from communities.actions import merging, ownership
from communities.api.base import Endpoint
from communities.api.communities import CommunitySerializer
from communities.api.members import ListedPersonSerializer, Roster
from communities.models import Community, OwnershipRequest
from communities.models.ownership import MAX_REASON


class OwnershipReasonSerializer(serializers.Serializer):
    reason = serializers.CharField(max_length=MAX_REASON, required=False, allow_blank=True)


class OwnershipSerializer(ListedPersonSerializer, OwnershipReasonSerializer):
    id = serializers.IntegerField()
    slug = serializers.CharField(source="community.slug")
    title = serializers.CharField(source="community.title")
    created = serializers.DateTimeField()


class SurvivorSerializer(serializers.Serializer):
    into = serializers.SlugField(max_length=255, help_text="The slug of the survivor.")


class MergePreviewSerializer(serializers.Serializer):
    members = serializers.IntegerField()
    already_members = serializers.IntegerField(help_text="Those who are in the survivor too.")
    managers = serializers.IntegerField()
    waiting = serializers.IntegerField(help_text="Requests and invitations.")
    bans = serializers.IntegerField()
    expelled = serializers.IntegerField(help_text="Members of one whom the other has banned.")
    expelled_owners = serializers.IntegerField()
    ratings = serializers.IntegerField()
    keeps_owners = serializers.BooleanField(help_text="If not, its owners become moderators.")


class OwnRequest(Endpoint):
    @extend_schema(
        summary="Ask to own an ownerless community",
        request=OwnershipReasonSerializer,
        responses=OwnershipSerializer,
    )
    def put(self, request: Request, slug: str) -> Response:
        community = self.community()
        reason = OwnershipReasonSerializer().run_validation(request.data)
        asked = ownership.ask_to_own(self.actor, community, **reason)
        return Response(OwnershipSerializer(asked).data)

    @bodiless("Withdraw your request to own it")
    def delete(self, request: Request, slug: str) -> Response:
        ownership.withdraw_request(self.actor, self.community())
        return done()


@extend_schema(summary="The waiting requests for ownership, for staff")
class Queue(Roster):
    serializer_class = OwnershipSerializer

    def get_queryset(self) -> QuerySet[OwnershipRequest]:
        require_staff(self.actor)
        return OwnershipRequest.objects.waiting().select_related("person", "community")


class Answer(Endpoint):
    @bodiless("Approve a request for ownership")
    def put(self, request: Request, request_id: int) -> Response:
        ownership.answer_request(self.actor, request_id, approve=True)
        return done()

    @bodiless("Decline a request for ownership")
    def delete(self, request: Request, request_id: int) -> Response:
        ownership.answer_request(self.actor, request_id, approve=False)
        return done()


class Merge(Endpoint):
    @extend_schema(
        summary="What merging this duplicate would move",
        parameters=[SurvivorSerializer],
        responses=MergePreviewSerializer,
    )
    def get(self, request: Request, slug: str) -> Response:
        pair = self._pair(request.query_params)
        return Response(MergePreviewSerializer(merging.preview(self.actor, *pair)).data)

    @extend_schema(
        summary="Merge this duplicate into another community",
        request=SurvivorSerializer,
        responses=CommunitySerializer,
    )
    def post(self, request: Request, slug: str) -> Response:
        pair = self._pair(request.data)
        return Response(CommunitySerializer(merging.merge(self.actor, *pair)).data)

    def _pair(self, values: Mapping[str, Any]) -> tuple[Community, Community]:
        duplicate, into = self.community(), SurvivorSerializer().run_validation(values)["into"]
        return duplicate, Community.objects.find(self.viewer, into)
