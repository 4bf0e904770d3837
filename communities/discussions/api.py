from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import generics, status
from rest_framework.request import Request
from rest_framework.response import Response

from commons.accounts.models import account_of
from commons.moderation.api import CaseSerializer, Queue, ReportSerializer
from commons.site.api import Paging, done
from communities.api.base import Endpoint
from communities.discussions import listing, rules
from communities.discussions.actions import moderating, reading, writing
from communities.discussions.serializers import (
    NewTopicSerializer,
    PostSerializer,
    TopicReadingSerializer,
    TopicSerializer,
)
from communities.models import Post, Topic
from communities.permissions import require_manager
from communities.views.lookup import find
from recommender.models import Viewer


class _Endpoint(Endpoint, generics.GenericAPIView):
    queryset = Topic.objects.none()

    def given(self, serializer: Any) -> dict[str, Any]:
        return serializer(partial=self.request.method == "PATCH").run_validation(self.request.data)

    def paged(self, rows: Any) -> Response:
        page = self.paginate_queryset(rows)
        return self.get_paginated_response(self.get_serializer(page, many=True).data)

    def topic(self, topic_id: int, code: int = status.HTTP_200_OK) -> Response:
        found = listing.topics(self.viewer).get(pk=topic_id)
        return Response(TopicSerializer(found).data, code)

    def one_post(self, post: Post, code: int = status.HTTP_200_OK) -> Response:
        found = listing.posts(self.viewer, post.topic).get(pk=post.pk)
        return Response(PostSerializer(found).data, code)


@extend_schema(tags=["discussions"])
class Topics(_Endpoint):
    serializer_class = TopicSerializer
    pagination_class = Paging

    @extend_schema(summary="A community's topics", responses=TopicSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        return self.paged(listing.topics(self.viewer).filter(community=find(request, slug)))

    @extend_schema(
        summary="Start a topic", request=NewTopicSerializer, responses={201: TopicSerializer}
    )
    def post(self, request: Request, slug: str) -> Response:
        community = find(request, slug)
        post = writing.start_topic(account_of(request), community, **self.given(NewTopicSerializer))
        return self.topic(post.topic_id, status.HTTP_201_CREATED)


@extend_schema(tags=["discussions"])
class OneTopic(_Endpoint):
    serializer_class = TopicSerializer

    @extend_schema(summary="One topic")
    def get(self, request: Request, topic_id: int) -> Response:
        return self.topic(rules.find_topic(self.viewer, topic_id).pk)

    @extend_schema(summary="Pin or lock a topic, as a manager")
    def patch(self, request: Request, topic_id: int) -> Response:
        moderating.mark_topic(account_of(request), topic_id, **self.given(TopicSerializer))
        return self.topic(topic_id)

    @extend_schema(summary="Delete a topic with all its replies, as a manager")
    def delete(self, request: Request, topic_id: int) -> Response:
        moderating.delete_topic(account_of(request), topic_id)
        return done()


@extend_schema(tags=["discussions"])
class TopicReading(_Endpoint):
    serializer_class = TopicReadingSerializer

    @extend_schema(summary="How far you have read, and whether you follow")
    def get(self, request: Request, topic_id: int) -> Response:
        viewer = Viewer.of(account_of(request))
        own = listing.reading(viewer, rules.find_topic(viewer, topic_id))
        return Response(TopicReadingSerializer(own).data)

    @extend_schema(summary="Mark as read, follow or mute")
    def patch(self, request: Request, topic_id: int) -> Response:
        given = self.given(TopicReadingSerializer)
        if "seen" in given:
            reading.mark_read(account_of(request), topic_id, given["seen"])
        if "following" in given:
            reading.set_following(account_of(request), topic_id, given["following"])
        return self.get(request, topic_id)


@extend_schema(tags=["discussions"])
class Posts(_Endpoint):
    serializer_class = PostSerializer
    pagination_class = Paging

    @extend_schema(summary="A topic's posts, in order", responses=PostSerializer(many=True))
    def get(self, request: Request, topic_id: int) -> Response:
        return self.paged(listing.posts(self.viewer, rules.find_topic(self.viewer, topic_id)))

    @extend_schema(summary="Reply", responses={201: PostSerializer})
    def post(self, request: Request, topic_id: int) -> Response:
        post = writing.reply(account_of(request), topic_id, **self.given(PostSerializer))
        return self.one_post(post, status.HTTP_201_CREATED)


@extend_schema(tags=["discussions"])
class OnePost(_Endpoint):
    serializer_class = PostSerializer

    @extend_schema(summary="One post")
    def get(self, request: Request, post_id: int) -> Response:
        return self.one_post(rules.find_post(self.viewer, post_id))

    @extend_schema(
        summary="Edit your post, and the title if it opens its topic", request=NewTopicSerializer
    )
    def patch(self, request: Request, post_id: int) -> Response:
        given = self.given(NewTopicSerializer)
        return self.one_post(writing.edit(account_of(request), post_id, **given))

    @extend_schema(summary="Delete a post, as its author or a manager")
    def delete(self, request: Request, post_id: int) -> Response:
        moderating.delete_post(account_of(request), post_id)
        return done()


@extend_schema(tags=["reports"])
class ReportPost(_Endpoint):
    serializer_class = ReportSerializer

    @extend_schema(summary="Report a post", responses={204: None})
    def post(self, request: Request, post_id: int) -> Response:
        moderating.report(account_of(request), post_id, **self.given(ReportSerializer))
        return done()


@extend_schema(tags=["reports"])
class CommunityReports(Queue):
    @extend_schema(summary="A community's waiting reports", responses=CaseSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        community = find(request, slug)
        require_manager(account_of(request), community)
        return self.cases(community)
