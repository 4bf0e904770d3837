from functools import partial
from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from recommender.api.access import CatalogueView
from recommender.api.parameters import MAX_LIMIT
from recommender.api.related import CardSerializer
from recommender.api.shaping import Shaping, ShapingParameters
from recommender.clicks.rescue import rescue
from recommender.clicks.rewrites import related_searches, surroundings
from recommender.clicks.tokens import tokens_for
from recommender.models import Viewer
from recommender.models.catalogue import MAX_KEY
from recommender.models.tags import MAX_TAG
from recommender.people.identity import ids_of
from recommender.search import MAX_RESULTS
from recommender.search.items import find_items, item_titles
from recommender.search.spelling import forgiving
from recommender.search.terms import MAX_TYPED, Grade
from recommender.serving import GRID_SIZE
from recommender.serving.filters import normalised


class TypedField(serializers.CharField):
    """Takes any text at all: what holds no word finds nothing."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(allow_blank=True, **kwargs)

    def to_internal_value(self, data: Any) -> str:
        return super().to_internal_value(data).replace("\0", " ")


class ExactField(serializers.BooleanField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(default=False, help_text="Never correct the spelling.", **kwargs)


class CorrectedField(serializers.CharField):
    def __init__(self, **kwargs: Any) -> None:
        about = "If `q` finds nothing, the spelling that the results are for. Otherwise null."
        super().__init__(allow_null=True, help_text=about, **kwargs)


class SearchParameters(serializers.Serializer):
    q = TypedField(
        help_text="Every word must occur, the last perhaps only as the start of one. "
        f"Nothing is an operator, and only the first {MAX_TYPED} characters count."
    )
    limit = serializers.IntegerField(default=GRID_SIZE, min_value=1, max_value=MAX_LIMIT)
    offset = serializers.IntegerField(default=0, min_value=0, max_value=MAX_RESULTS)


class ForgivingParameters(SearchParameters):
    exact = ExactField()


class TagField(serializers.CharField):
    def __init__(self, **kwargs: Any) -> None:
        about = "Only listed items that carry this tag."
        super().__init__(required=False, max_length=MAX_TAG, help_text=about, **kwargs)


class ItemSearchParameters(ShapingParameters, ForgivingParameters):
    tag = TagField()
    user = serializers.CharField(
        required=False,
        max_length=MAX_KEY,
        help_text="With a catalogue's key: who is searching, so that their clicks count as theirs.",
    )


class SearchSerializer(serializers.Serializer):
    results = CardSerializer(many=True)
    corrected = CorrectedField()
    rewrites = serializers.ListField(
        child=serializers.CharField(), help_text="Other queries to try, learned from clicks."
    )
    next = serializers.URLField(allow_null=True)


_PARAMETERS = ItemSearchParameters()


class SearchView(CatalogueView):
    @extend_schema(
        summary="Search a catalogue's items",
        parameters=[ItemSearchParameters],
        responses=SearchSerializer,
    )
    def get(self, request: Request, catalogue: str) -> Response:
        """First the matches that people open most, then those in the title, the larger first.

        A search that finds few is followed by items that others opened, with the source `fallback`.
        """
        values, domain = _PARAMETERS.run_validation(request.query_params), self.domain
        viewer, limit, offset = Viewer.of(request.user), values["limit"], values["offset"]
        shaping = Shaping.taken_from(values, self)
        filters = shaping.filters | normalised({"tag": values.get("tag")})
        find = partial(
            find_items,
            domain,
            viewer,
            own_private=not (self.keyed or "tag" in values),
            filters=filters,
            boosted=shaping.boosts,
        )
        sources = [] if values["exact"] else [item_titles(domain)]
        found, corrected = forgiving(find, sources, values["q"], limit + 1, offset)
        reasons = _("Matches the name"), _("Matches the description")
        shown = []
        for result in found[:limit]:
            item = dict(zip(domain.card_columns, result.card, strict=True))
            score = result.grade + item["size"] / (item["size"] + 1000)
            reason = reasons[result.grade == Grade.TEXT]
            if result.share:
                score, reason = Grade.NAME + 1 + result.share, _("Often opened after this search")
            shown.append((item, round(score, 8), reason, "computed"))
        around = surroundings(domain, values["q"], corrected)
        if not offset and len(found) < limit:
            more = rescue(domain, viewer, around, [result.card[0] for result in found], filters)
            shown += [(each.item, each.score, each.reason, "fallback") for each in more]
        ids = [item["id"] for item, *_rest in shown[:limit]]
        tokens = tokens_for(around.typed, self._searcher(viewer, values.get("user")), ids)
        results = [
            {
                "item": item["key"],
                "title": item["title"],
                "url": domain.url(item),
                "score": score,
                "reason": reason,
                "source": source,
                "token": token,
            }
            for (item, score, reason, source), token in zip(shown[:limit], tokens, strict=True)
        ]
        shaping.add_attributes(results, ids)
        return Response(
            {
                "results": results,
                "corrected": corrected,
                "rewrites": related_searches([around]),
                "next": next_page(request, values, len(found)),
            }
        )

    def _searcher(self, viewer: Viewer, user: str | None) -> int | None:
        """Only a catalogue's key speaks for its people."""
        if self.keyed and user:
            return ids_of(self.domain.realm, [user])[0] or None
        return viewer.person_id


def next_page(request: Request, values: dict[str, Any], found: int) -> str | None:
    """`found` is how many came of asking for one more than the limit."""
    if found <= values["limit"]:
        return None
    offset = values["offset"] + values["limit"]
    return replace_query_param(request.build_absolute_uri(), "offset", offset)
