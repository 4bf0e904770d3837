"""`recommend`: pin, score, filter, boost, page, explain, log."""

from collections import defaultdict

from recommender.models import domain_of
from recommender.serving import attribution, boosts, tokens
from recommender.serving.choosing import Pick, choose
from recommender.serving.filters import Gate
from recommender.serving.person_plans import for_people
from recommender.serving.plans import Plan, for_items
from recommender.serving.query import MAX_DEPTH, Card, Listing, Query
from recommender.serving.trials import ROW


def recommend(query: Query) -> list[Listing]:
    """One listing for each subject. Raises Unknown for an item that the viewer may not see."""
    domain = domain_of(query.catalogue)
    gate = Gate(domain, query.viewer, query.filters, len(query.people or query.items))
    if query.steering:
        return [_listing(query.steering.plan(gate.narrow), query, gate)]
    made = (for_people if query.people else for_items)(domain, query, gate)
    return [_listing(plan, query, gate) for plan in made]


def _listing(plan: Plan, query: Query, gate: Gate) -> Listing:
    trial, limit = plan.trial, query.limit
    variant = trial.variant if trial else None
    if trial and variant and trial.shuffles and not query.offset:
        limit = ROW * int(variant[1])
    end = min(query.offset + limit, MAX_DEPTH)
    # One more than the page holds tells whether there is another page.
    depth = boosts.reach(query.boosts, end + 1, MAX_DEPTH)
    picks = choose(plan, gate, {*plan.excluded, *query.seen}, depth, query.most_computed)
    if query.boosts:
        picks = _boosted(picks, plan, query, gate)
    shown, first = picks[query.offset : end], query.offset + len(query.seen)
    items = [pick.item["id"] for pick in shown]
    # A person's own list is on no item's page.
    place = 0 if query.people else plan.subject.id
    list_id = tokens.new_list(place, query.visitor)
    marks: list[tokens.Mark] = []
    # Only the first page is shuffled, so the others say nothing about position.
    if query.visitor and shown and trial and not (trial.shuffles and first):
        marks = trial.marks(gate.domain, items, [pick.credit for pick in shown])
        page = (trial.arm, first, len(shown))
        attribution.count_impression(trial.experiment.pk, query.visitor, place, *page)
    cards = _explain(shown, tokens.for_cards(list_id, first, items, marks))
    if query.visitor and cards and place:
        attribution.count_views(place, cards, first, query.visitor)
    if trial and trial.assignment:
        # A method's own scores would say which one picked the card.
        for rank, card in enumerate(cards, first + 1):
            card.score = 1 / rank
    following = end if len(picks) > end and end < MAX_DEPTH else None
    return Listing(
        list_id,
        query,
        plan.subject,
        cards,
        plan.build,
        following,
        plan.too_few,
        variant,
        plan.replaced,
    )


def _boosted(picks: list[Pick], plan: Plan, query: Query, gate: Gate) -> list[Pick]:
    """Pins keep their places."""
    pins = sum(any(pick.scored is pinned for pinned in plan.pinned) for pick in picks)
    ids = [pick.item["id"] for pick in picks[pins:]]
    return picks[:pins] + [picks[pins + at] for at in boosts.order(gate.domain, query.boosts, ids)]


def _explain(picks: list[Pick], signed: list[str]) -> list[Card]:
    """Each scorer is asked once, wherever on the page its picks are."""
    by_scorer = defaultdict(list)
    for index, pick in enumerate(picks):
        by_scorer[id(pick.scored)].append(index)
    cards = {}
    for run in by_scorer.values():
        scored, positions = picks[run[0]].scored, [picks[index].position for index in run]
        scores = scored.scores[positions].tolist()
        for index, score, reason in zip(run, scores, scored.explain(positions), strict=True):
            # Scores are stored in single precision: further digits would be noise.
            cards[index] = Card(picks[index].item, float(f"{score:.8g}"), *reason, signed[index])
    return [cards[index] for index in range(len(picks))]
