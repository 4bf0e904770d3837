"""Searching discussions, and looking for what a new community might duplicate."""

from drf_spectacular.utils import extend_schema, inline_serializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from communities import finding
from communities.models import Community
from recommender.api.search import SearchParameters, TypedField, next_page
from recommender.models import Viewer


class DiscussionParameters(SearchParameters):
    community = serializers.SlugField(required=False, help_text="Search only within this one.")


class FoundCommunitySerializer(serializers.Serializer):
    item = serializers.CharField(source="key")
    title = serializers.CharField()
    url = serializers.CharField(help_text="A path on the site.")


class FoundDiscussionSerializer(serializers.Serializer):
    topic = serializers.IntegerField()
    post = serializers.IntegerField(allow_null=True, help_text="Null where the title matches.")
    title = serializers.CharField()
    url = serializers.CharField(help_text="A path on the site.")
    snippet = serializers.CharField(help_text="Escaped HTML, with the matches in `<mark>`.")
    community = FoundCommunitySerializer()


class LookAlikeParameters(serializers.Serializer):
    title = TypedField()
    description = TypedField(default="")


class LookAlikeSerializer(FoundCommunitySerializer):
    members = serializers.IntegerField(source="size")
    same_name = serializers.BooleanField(help_text="Whether its name is the same, or nearly.")


class DiscussionSearchView(APIView):
    @extend_schema(
        summary="Search discussions",
        parameters=[DiscussionParameters],
        responses=inline_serializer(
            "FoundDiscussions",
            {
                "results": FoundDiscussionSerializer(many=True),
                "next": serializers.URLField(allow_null=True),
            },
        ),
    )
    def get(self, request: Request) -> Response:
        """Topics whose title matches, then the matching posts of other topics, newest first."""
        values = DiscussionParameters().run_validation(request.query_params)
        viewer, limit, slug = Viewer.of(request.user), values["limit"], values.get("community")
        within = Community.objects.find(viewer, slug).pk if slug else None
        found = finding.discussion_results(viewer, values["q"], limit + 1, values["offset"], within)
        results = FoundDiscussionSerializer(found[:limit], many=True).data
        return Response({"results": results, "next": next_page(request, values, len(found))})


class LookAlikesView(APIView):
    @extend_schema(
        summary="The communities that a new one might duplicate",
        parameters=[LookAlikeParameters],
        responses=inline_serializer("LookAlikes", {"results": LookAlikeSerializer(many=True)}),
    )
    def get(self, request: Request) -> Response:
        """Up to five, by the distinctive words that they share. Never a private one."""
        values = LookAlikeParameters().run_validation(request.query_params)
        found = finding.look_alikes(Viewer.of(request.user), values["title"], values["description"])
        return Response({"results": LookAlikeSerializer(found, many=True).data})
