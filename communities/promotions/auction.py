"""Which communities a search shows as sponsored, and what a click on each would cost."""

from collections import Counter
from typing import Any, NamedTuple

from django.core import signing
from django.db.models import Exists, IntegerField, OuterRef, QuerySet
from django.db.models.functions import Least
from django.http import HttpRequest

from commons.site.models import SiteSettings
from commons.site.sections import is_on
from communities import cards
from communities.domain import DOMAIN
from communities.models import CATALOGUE, Community
from communities.promotions.models import Bid, Tally
from recommender.clicks.rewrites import rewrites_of
from recommender.models import Viewer
from recommender.search.terms import MAX_TYPED
from recommender.search.words import words_of
from recommender.serving import attribution, buffer, tokens
from recommender.serving.filters import Gate
from recommender.sql import Among, compiled

SHOWN = 2
LEAST_PRICE = 1
REWRITES = 5
SALT = "promotions"


class Offer(NamedTuple):
    """What a placement's token holds."""

    bid: int
    community: int
    price: int
    match: int
    day: int
    # Stands for whoever it was shown to, with this community, on this day.
    digest: str


def keyword_of(text: str) -> str:
    """As the search reads it, so capitals, accents and punctuation do not matter."""
    return " ".join(words_of(text[:MAX_TYPED]))


def funded() -> QuerySet[Any]:
    """The bids that take part, each with its `offer`: no more than the credits that are left."""
    bids = Bid.objects.filter(Exists(Community.objects.listed().filter(pk=OuterRef("community"))))
    offer = Least("amount", "community__budget__credits", output_field=IntegerField())
    return bids.filter(community__budget__credits__gte=LEAST_PRICE).annotate(offer=offer)


def placements(request: HttpRequest, text: str) -> list[dict[str, Any]]:
    """Cards, each with the `offer` that a click redeems. Each pays the next bid down."""
    keyword = keyword_of(text)
    if not (keyword and SiteSettings.of(request).promotions and is_on(request, CATALOGUE)):
        return []
    match, bids = _bids_for(text, keyword)
    day, payer = attribution.today(), payer_of(request)
    if payer:
        buffer.put(_count_searches, (day, match))
    prices = [offer for *_bid, offer in bids[1:]] + [LEAST_PRICE]
    gate = Gate(DOMAIN, Viewer.of(request.user), {})
    items = gate.check([community for _pk, community, _offer in bids[:SHOWN]])
    found = []
    for (pk, community, _offer), price, item in zip(bids, prices, items, strict=False):
        if item:
            offer = Offer(pk, community, price, match, day, digest_of(payer, community, day))
            found.append(cards.from_items([item])[0] | {"offer_token": _signed(offer)})
    return found


def payer_of(request: HttpRequest) -> str:
    """Empty for a crawler. Visitors go by address, so that a change of browser is no new click."""
    if person_id := Viewer.of(request.user).person_id:
        return f"person {person_id}"
    return f"address {request.META.get('REMOTE_ADDR')}" if attribution.visitor_of(request) else ""


def digest_of(payer: str, community: int, day: int) -> str:
    return tokens.digest(f"{SALT} {payer} {community} {day}").hex()[:32]


def _signed(offer: Offer) -> str:
    # The price is masked, since it is a rival's bid.
    return signing.dumps(offer._replace(price=offer.price ^ _mask(offer)), salt=SALT)


def read(token: str) -> Offer | None:
    try:
        offer = Offer(*signing.loads(token, salt=SALT))
    except (signing.BadSignature, UnicodeError):
        return None
    return offer._replace(price=offer.price ^ _mask(offer))


def _mask(offer: Offer) -> int:
    return int.from_bytes(tokens.digest(f"{SALT} price {offer.bid} {offer.digest}")[:2])


def _bids_for(text: str, keyword: str) -> tuple[Tally.Match, list[tuple[int, int, int]]]:
    """Those on the keyword, or else on the closest of its rewrites that has any. Highest first."""
    if rows := _on(keywords=[keyword]):
        return Tally.Match.KEYWORD, [row[1:] for row in rows]
    others = [keyword_of(rewrite.query) for rewrite in rewrites_of(DOMAIN, text, REWRITES)]
    if not (rows := _on(keywords=others) if others else []):
        return Tally.Match.NONE, []
    closest = min({row[0] for row in rows}, key=others.index)
    return Tally.Match.REWRITE, [row[1:] for row in rows if row[0] == closest]


@compiled
def _on(*, keywords: list[str]) -> QuerySet[Any, Any]:
    bids = funded().filter(keyword__in=Among(keywords, text=True)).order_by("-offer", "pk")
    return bids.values_list("keyword", "pk", "community", "offer")


def _count_searches(searches: list[tuple[int, int]]) -> None:
    for (day, match), count in sorted(Counter(searches).items()):
        Tally.add(day, match, searches=count)
