import hashlib
import json
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from recommender.api.access import CatalogueView
from recommender.api.parameters import RelatedParameters, as_query, on_behalf
from recommender.api.shaping import PLAIN, Shaping
from recommender.models import Domain
from recommender.people.identity import ids_of
from recommender.serving import Card, Listing, recommend

# One instance serves every request: making a serializer costs more than the list does.
_PARAMETERS = RelatedParameters()


class CardSerializer(serializers.Serializer):
    item = serializers.CharField()
    title = serializers.CharField()
    url = serializers.CharField(help_text="A path on the site.")
    score = serializers.FloatField(help_text="Comparable only among results of one `source`.")
    reason = serializers.CharField()
    source = serializers.ChoiceField(["computed", "pinned", "fallback"])  # type: ignore[assignment]
    token = serializers.CharField(help_text="Identifies this card of this showing.")
    attributes = serializers.DictField(required=False, help_text="Only if they were asked for.")


class ListingSerializer(serializers.Serializer):
    list = serializers.CharField(help_text="Identifies this showing.")
    build = serializers.IntegerField(allow_null=True, help_text="Null before the first build.")
    results = CardSerializer(many=True)
    next = serializers.URLField(allow_null=True, help_text="The next page, from the same build.")
    too_few = serializers.BooleanField(
        required=False, help_text="For a workflow: whether its group of people was too small."
    )


class RelatedView(CatalogueView):
    @extend_schema(
        summary="The items related to one item",
        parameters=[RelatedParameters],
        responses=ListingSerializer,
    )
    def get(self, request: Request, catalogue: str) -> Response:
        """From shared membership first, then from similar text and the same category."""
        values = _PARAMETERS.run_validation(request.query_params)
        key, shaping = values.pop("user", None), Shaping.taken_from(values, self)
        query = as_query(catalogue, request, values["item"], values)
        if key is not None:
            query = on_behalf(query, request, ids_of(self.domain.realm, [key])[0])
        (listing,) = recommend(shaping.of(query))
        body = listing_body(request, self.domain, listing, shaping)
        return Response(body, headers=None if query.visitor else {"ETag": _tag(body)})


def _tag(body: dict[str, Any]) -> str:
    """For a list that is shown to nobody known: its tokens count nothing, so old ones will do."""
    cards = [card | {"token": ""} for card in body["results"]]
    text = json.dumps(body | {"list": "", "results": cards})
    return f'W/"{hashlib.blake2b(text.encode(), digest_size=16).hexdigest()}"'


def card_body(domain: Domain, card: Card) -> dict[str, object]:
    return {
        "item": card.item["key"],
        "title": card.item["title"],
        "url": domain.url(card.item),
        "score": card.score,
        "reason": card.reason,
        "source": card.source,
        "token": card.token,
    }


def listing_body(
    request: Request, domain: Domain, listing: Listing, shaping: Shaping = PLAIN
) -> dict[str, Any]:
    results = [card_body(domain, card) for card in listing.cards]
    shaping.add_attributes(results, [card.item["id"] for card in listing.cards])
    query = listing.continuation(dict(request.query_params.lists()))
    following = f"{request.scheme}://{request.get_host()}{request.path}?{query}" if query else None
    body = {"list": listing.id, "build": listing.build, "results": results, "next": following}
    return body | {"too_few": listing.too_few} if listing.query.workflow else body
