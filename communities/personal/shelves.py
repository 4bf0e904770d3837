"""“Because you joined…”: the related communities of a member's latest ones."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from django.db.models import F

from communities.models import Community, Membership
from communities.personal.beliefs import history_of
from recommender.serving import Card, Query, reasons, recommend, tokens
from recommender.serving.query import Subject
from recommender.sql import Among

SHELVES, SHELF_SIZE = 4, 4
# How far down each grid to look for cards that no other shelf has, in a language that they read.
DEPTH = 40


class Shelf(NamedTuple):
    community: Subject
    cards: list[Card]


def because_you_joined(own: Query) -> list[Shelf]:
    """`own` asks for the person's own list, and gives the filters."""
    return list(islice(_shelves(own), SHELVES))


def _shelves(own: Query) -> Iterator[Shelf]:
    history = history_of(own.people[0])
    latest = Membership.objects.counted().filter(
        person=history.person,
        community__in=Community.objects.listed().filter(pk__in=Among(history.liked.item.tolist())),
    )
    latest = latest.order_by(F("joined").desc(nulls_last=True), "-pk")
    # Some have nothing left to offer.
    keys = latest.values_list("community__key", flat=True)[: 2 * SHELVES]
    languages = () if "language" in own.filters else history.attributes.get("languages", ())
    # These cards are on no community's page, so they count towards no owner's figures.
    list_id = tokens.new_list(0, own.visitor)
    passed = set(history.excluded)
    for key in keys:
        query = Query(own.catalogue, own.viewer, [key], filters=own.filters, limit=DEPTH)
        (listing,) = recommend(query)
        cards = [
            replace(card, token=tokens.for_card(list_id, place, card.item["id"]))
            for place, card in enumerate(listing.cards)
            if card.item["id"] not in passed
            and card.reason != reasons.popular()
            and (not languages or card.item["language"] in ("", *languages))
        ][:SHELF_SIZE]
        if cards:
            passed.update(card.item["id"] for card in cards)
            yield Shelf(listing.subject, cards)
