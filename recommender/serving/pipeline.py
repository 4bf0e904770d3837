"""`recommend`: pin, score, filter, page, explain, log."""

from collections.abc import Mapping
from itertools import groupby
from typing import Any, NamedTuple

from recommender.models import domain_of
from recommender.serving import attribution, plans, tokens
from recommender.serving.filters import Gate
from recommender.serving.plans import Plan
from recommender.serving.query import MAX_DEPTH, Card, Listing, Query
from recommender.serving.scorers import Scored

# Checked beyond what the page needs, so that one hidden item does not cost a second query.
SPARE = 2
# A screen turns many away, so this many times as many are checked at once.
SCREENED = 3


class Pick(NamedTuple):
    """A candidate that may be shown."""

    scored: Scored
    position: int
    item: Mapping[str, Any]


def recommend(query: Query) -> list[Listing]:
    """One listing for each subject. Raises Unknown for an item that the viewer may not see."""
    domain = domain_of(query.catalogue)
    gate = Gate(domain, query.viewer, query.filters)
    end = min(query.offset + query.limit, MAX_DEPTH)
    listings = []
    for plan in (plans.for_people if query.people else plans.for_items)(domain, query, gate):
        # One more than the page holds tells whether there is another page.
        picks = _choose(plan, gate, {*plan.excluded, *query.seen}, end + 1)
        # A person's own list is on no item's page.
        place = 0 if query.people else plan.subject.id
        list_id = tokens.new_list(place, query.visitor)
        cards = _explain(picks[query.offset : end], list_id, query.offset + len(query.seen))
        if query.visitor and cards and place:
            attribution.count_views(place, [card.item["id"] for card in cards], query.visitor)
        following = end if len(picks) > end and end < MAX_DEPTH else None
        listings.append(
            Listing(list_id, query, plan.subject, cards, plan.build, following, plan.too_few)
        )
    return listings


def _choose(plan: Plan, gate: Gate, passed: set[int], wanted: int) -> list[Pick]:
    """The first candidates that pass the gate, checked in ever larger batches."""
    picks: list[Pick] = []
    languages = ("", *plan.languages) if plan.languages and "language" not in gate.filters else None
    for scored in plan.ranked:
        length = min(wanted, scored.up_to or wanted)
        positions = gate.worth_checking(scored.ids)
        width = (length - len(picks) + SPARE) * (SCREENED if plan.screen else 1)
        while len(positions) and len(picks) < length:
            chunk, positions, width = positions[:width], positions[width:], width * 4
            ids = scored.ids[chunk].tolist()
            items = gate.check(ids, plan.places, plan.screen)
            for position, pk, item in zip(chunk.tolist(), ids, items, strict=True):
                wanted_here = len(picks) < length and pk not in passed
                if item and wanted_here and (not languages or item["language"] in languages):
                    picks.append(Pick(scored, position, item))
                    passed.add(pk)
        if len(picks) >= wanted:
            break
    return picks


def _explain(picks: list[Pick], list_id: str, offset: int) -> list[Card]:
    cards: list[Card] = []
    for _scorer, group in groupby(picks, lambda pick: id(pick.scored)):
        run = list(group)
        scored, positions = run[0].scored, [pick.position for pick in run]
        scores = scored.scores[positions].tolist()
        for pick, score, reason in zip(run, scores, scored.explain(positions), strict=True):
            token = tokens.for_card(list_id, offset + len(cards), pick.item["id"])
            # Scores are stored in single precision: further digits would be noise.
            cards.append(Card(pick.item, float(f"{score:.8g}"), *reason, token))
    return cards
