"""The site's search, and its suggestions, over the API."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from recommender.api.search import (
    CorrectedField,
    ForgivingParameters,
    TagField,
    TypedField,
    next_page,
)
from recommender.models import Viewer
from socialsite.search import finding
from socialsite.search.kinds import KINDS, carrying, kinds_for


class SiteSearchParameters(ForgivingParameters):
    kind = serializers.ChoiceField(list(KINDS), required=False, help_text="The default is all.")
    tag = TagField()


class SiteSuggestionParameters(serializers.Serializer):
    q = TypedField(help_text="What has been typed so far.")


class SiteResultSerializer(serializers.Serializer):
    kind = serializers.CharField(help_text=f"One of {', '.join(KINDS)}.")
    key = serializers.CharField(help_text="An item's key, a tag's name, a person's or topic's id.")
    title = serializers.CharField()
    url = serializers.CharField(help_text="A path on the site.")
    snippet = serializers.CharField(
        help_text="Escaped HTML with the matches in `<mark>`, or empty."
    )


class SiteResultsSerializer(serializers.Serializer):
    results = SiteResultSerializer(many=True)
    corrected = CorrectedField()
    next = serializers.URLField(allow_null=True)


class SiteSuggestionsSerializer(serializers.Serializer):
    results = SiteResultSerializer(many=True)
    corrected = CorrectedField()
    completions = serializers.ListField(
        child=serializers.CharField(), help_text="Common searches that begin with `q`."
    )


_SEARCH, _SUGGEST = SiteSearchParameters(), SiteSuggestionParameters()


class SiteSearchView(APIView):
    @extend_schema(
        operation_id="site_search",
        summary="Search the whole site",
        parameters=[SiteSearchParameters],
        responses=SiteResultsSerializer,
    )
    def get(self, request: Request) -> Response:
        """Results come kind by kind. `limit` and `offset` apply to each kind."""
        values, viewer = _SEARCH.run_validation(request.query_params), Viewer.of(request.user)
        shown = carrying(kinds_for(request._request), values.get("tag", "")).items()
        limit = values["limit"]
        kinds = {name: kind for name, kind in shown if values.get("kind", name) == name}
        answer = finding.find(
            kinds, viewer, values["q"], limit + 1, values["offset"], values["exact"]
        )
        longest = max(map(len, answer.results.values()), default=0)
        return Response(_body(answer, limit) | {"next": next_page(request, values, longest)})


class SiteSuggestionsView(APIView):
    @extend_schema(
        summary="Suggestions for the site's search box",
        parameters=[SiteSuggestionParameters],
        responses=SiteSuggestionsSerializer,
    )
    def get(self, request: Request) -> Response:
        """Up to eight communities, courses, tags and people. Never anything private."""
        text = _SUGGEST.run_validation(request.query_params)["q"]
        kinds = kinds_for(request._request)
        answer = finding.suggest(kinds, Viewer.of(request.user), text)
        queries = finding.completed(kinds, text)
        return Response(_body(answer, finding.SUGGESTIONS) | {"completions": queries})


def _body(answer: finding.Answer, limit: int) -> dict[str, Any]:
    results = [
        {
            "kind": name,
            "key": str(result[KINDS[name].key]),
            "title": result["title"],
            "url": result["url"],
            "snippet": result.get("snippet", ""),
        }
        for name, its in answer.results.items()
        for result in its[:limit]
    ]
    return {"results": results, "corrected": answer.corrected}
