from functools import partial

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from recommender.api.access import CatalogueView
from recommender.api.search import CorrectedField, TypedField
from recommender.clicks.rewrites import completions
from recommender.search.items import item_titles, suggest_items
from recommender.search.spelling import forgiving

MAX_SUGGESTIONS = 20


class SearchSuggestionParameters(serializers.Serializer):
    q = TypedField(help_text="What has been typed so far.")
    limit = serializers.IntegerField(default=8, min_value=1, max_value=MAX_SUGGESTIONS)


class SuggestedItemSerializer(serializers.Serializer):
    item = serializers.CharField()
    title = serializers.CharField()
    url = serializers.CharField(help_text="A path on the site, if the item has a page there.")


class ItemSuggestionsSerializer(serializers.Serializer):
    results = SuggestedItemSerializer(many=True)
    corrected = CorrectedField()
    completions = serializers.ListField(
        child=serializers.CharField(), help_text="Common searches that begin with `q`."
    )


_PARAMETERS = SearchSuggestionParameters()


class SearchSuggestionsView(CatalogueView):
    @extend_schema(
        summary="Suggestions for a search box",
        parameters=[SearchSuggestionParameters],
        responses=ItemSuggestionsSerializer,
    )
    def get(self, request: Request, catalogue: str) -> Response:
        """Listed items whose title is being typed, and searches that others have made."""
        values, domain = _PARAMETERS.run_validation(request.query_params), self.domain
        text, limit = values["q"], values["limit"]
        find = partial(suggest_items, domain)
        cards, corrected = forgiving(find, [item_titles(domain)], text, limit)
        results = [
            {"item": card["key"], "title": card["title"], "url": domain.url(card)} for card in cards
        ]
        queries = completions(domain, text, limit)
        return Response({"results": results, "corrected": corrected, "completions": queries})
