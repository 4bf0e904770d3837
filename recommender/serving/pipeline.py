"""`recommend`: score, filter, page, explain."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from recommender.builds.published import Published, serving
from recommender.builds.related import RELATED
from recommender.errors import Unknown
from recommender.models import Domain, Viewer, domain_of
from recommender.serving import scorers, tokens
from recommender.serving.filters import Gate
from recommender.serving.query import (
    DEFAULT_MEASURE,
    GRID_SIZE,
    MAX_DEPTH,
    Card,
    Listing,
    Query,
    Subject,
)
from recommender.serving.scorers import Scored
from recommender.sql import Among, compiled

# Checked beyond what the page needs, so that one hidden item does not cost a second query.
SPARE = 2


class Pick(NamedTuple):
    """A candidate that may be shown."""

    scored: Scored
    position: int
    item: Mapping[str, Any]


def recommend(query: Query) -> list[Listing]:
    """One listing for each of the query's items. Raises Unknown for one the viewer may not see."""
    domain = domain_of(query.catalogue)
    subjects = _subjects(domain, query)
    part = serving(domain.key, RELATED, query.build)
    gate = Gate(domain, query.viewer, query.filters)
    end = min(query.offset + query.limit, MAX_DEPTH)
    listings = []
    for subject in subjects:
        # One more than the page holds tells whether there is another page.
        picks = _choose(_score(domain, part, subject, query, gate), subject, gate, end + 1)
        list_id = tokens.new_list(subject.id, query.viewer)
        cards = _explain(picks[query.offset : end], list_id, query.offset)
        more = len(picks) > end and end < MAX_DEPTH
        listings.append(
            Listing(list_id, subject, cards, part.build if part else None, end if more else None)
        )
    return listings


def _subjects(domain: Domain, query: Query) -> list[Subject]:
    viewer = query.viewer
    rows = _visible(domain, viewer.is_staff, person=viewer.person_id, keys=list(query.items))
    found = {row[1]: Subject(*row) for row in rows}
    for key in query.items:
        if key not in found:
            raise Unknown(
                _("There is no item “%(key)s” in %(catalogue)s.")
                % {"key": key, "catalogue": domain.key}
            )
    return [found[key] for key in query.items]


@compiled
def _visible(
    domain: Domain, is_staff: bool, *, person: int | None, keys: list[str]
) -> QuerySet[Any, Any]:
    items = domain.visible_to(Viewer(person, is_staff)).filter(key__in=Among(keys, text=True))
    return items.values_list(*Subject._fields)


def _score(
    domain: Domain, part: Published | None, subject: Subject, query: Query, gate: Gate
) -> Iterator[Scored]:
    """The best evidence first. A scorer runs only if those before it leave the list short."""
    if part:
        measure: str | float = query.measure or DEFAULT_MEASURE
        if query.dial not in (None, 0.5):
            measure = 1.0 - (query.dial or 0)
        yield from scorers.shared_members(domain, part, subject, measure)
        yield scorers.similar_text(part, subject.title, subject.text)
    yield from scorers.same_category(domain, subject, gate.filters)


def _choose(ranked: Iterator[Scored], subject: Subject, gate: Gate, wanted: int) -> list[Pick]:
    picks: list[Pick] = []
    seen = {subject.id}
    for scored in ranked:
        _extend(picks, scored, seen, gate, wanted)
        if len(picks) >= wanted:
            return picks
    # Size alone says nothing about the subject, so it only ever completes the first grid.
    if len(picks) < GRID_SIZE:
        _extend(picks, scorers.largest(gate.domain, gate.filters), seen, gate, GRID_SIZE)
    return picks


def _extend(picks: list[Pick], scored: Scored, seen: set[int], gate: Gate, wanted: int) -> None:
    """Add candidates that pass the gate, checking ever more at once until there are enough."""
    positions = gate.worth_checking(scored.ids)
    width = wanted - len(picks) + SPARE
    while len(positions) and len(picks) < wanted:
        chunk, positions, width = positions[:width], positions[width:], width * 4
        ids = scored.ids[chunk].tolist()
        items = gate.check(ids)
        for position, pk in zip(chunk.tolist(), ids, strict=True):
            if len(picks) < wanted and pk not in seen and (item := items[pk]):
                picks.append(Pick(scored, position, item))
                seen.add(pk)


def _explain(picks: list[Pick], list_id: str, offset: int) -> list[Card]:
    cards: list[Card] = []
    for _scorer, group in groupby(picks, lambda pick: id(pick.scored)):
        run = list(group)
        scored, positions = run[0].scored, [pick.position for pick in run]
        scores = scored.scores[positions].tolist()
        for pick, score, reason in zip(run, scores, scored.explain(positions), strict=True):
            token = tokens.for_card(list_id, offset + len(cards), pick.item["id"])
            # Scores are stored in single precision: further digits would be noise.
            rounded = float(f"{score:.8g}")
            cards.append(Card(pick.item, rounded, scored.source, reason, token))
    return cards
