from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from commons.accounts.models import account_of
from commons.site.api import Paging
from communities.discussions import for_you, rules
from communities.discussions.actions import voting
from communities.models import Topic
from communities.permissions import require_member
from communities.views.lookup import find
from recommender.models import Viewer


class VoteSerializer(serializers.Serializer):
    useful = serializers.BooleanField(allow_null=True, help_text="False is “not for me”.")


class PickSerializer(VoteSerializer):
    id = serializers.IntegerField()
    title = serializers.CharField()
    community = serializers.CharField(source="slug")
    last_posted = serializers.DateTimeField()
    reason = serializers.CharField(help_text=f"One of: {', '.join(for_you.REASONS)}.")
    why = serializers.CharField(help_text="The reason, in words.")


class PickQuerySerializer(serializers.Serializer):
    community = serializers.SlugField(required=False, help_text="Only this one, of any age.")
    left_out = serializers.BooleanField(default=False, help_text="Those that you rated down.")


@extend_schema(tags=["discussions"])
class TopicRating(generics.GenericAPIView):
    queryset = Topic.objects.none()
    serializer_class = VoteSerializer

    @extend_schema(summary="Your own rating of a topic")
    def get(self, request: Request, topic_id: int) -> Response:
        viewer = Viewer.of(account_of(request))
        return Response({"useful": for_you.own_vote(viewer, rules.find_topic(viewer, topic_id))})

    @extend_schema(summary="Rate a topic, as a member; null clears")
    def put(self, request: Request, topic_id: int) -> Response:
        useful = VoteSerializer().run_validation(request.data)["useful"]
        if useful is None:
            voting.clear_vote(account_of(request), topic_id)
        else:
            voting.vote(account_of(request), topic_id, useful)
        return Response({"useful": useful})

    @extend_schema(summary="Clear your rating")
    def delete(self, request: Request, topic_id: int) -> Response:
        voting.clear_vote(account_of(request), topic_id)
        return Response(status=status.HTTP_204_NO_CONTENT)


@extend_schema(tags=["discussions"])
class TopicsForYou(generics.GenericAPIView):
    queryset = Topic.objects.none()
    serializer_class = PickSerializer
    pagination_class = Paging

    @extend_schema(
        summary="Recent topics in your communities, ranked for you",
        parameters=[PickQuerySerializer],
        responses=PickSerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        user, asked = account_of(request), PickQuerySerializer().run_validation(request.GET)
        community = find(request, asked["community"]) if "community" in asked else None
        if community:
            require_member(user, community)
        found = for_you.picks(user.person_id, community.pk if community else None)
        shown: Any = found.left_out if asked["left_out"] else found.ranked
        page = self.paginate_queryset(shown)
        return self.get_paginated_response(PickSerializer(page, many=True).data)
