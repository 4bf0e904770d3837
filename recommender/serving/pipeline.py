"""`recommend`: pin, score, filter, page, explain, log."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from recommender.builds.published import Published, serving
from recommender.builds.related import RELATED
from recommender.errors import Unknown
from recommender.models import Domain, Viewer, domain_of
from recommender.models.curation import choices_of
from recommender.serving import attribution, scorers, tokens
from recommender.serving.filters import Gate
from recommender.serving.query import (
    DEFAULT_MEASURE,
    GRID_SIZE,
    MAX_DEPTH,
    NEUTRAL_DIAL,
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
    choices = choices_of([subject.id for subject in subjects])
    listings = []
    for subject in subjects:
        measure, dial = _method(query, subject)
        pinned, removed = choices[subject.id]
        ranked = _score(
            part, subject, pinned if query.pins else [], _as_measure(measure, dial), gate
        )
        # One more than the page holds tells whether there is another page.
        picks = [] if subject.off else _choose(ranked, subject, set(removed), gate, end + 1)
        list_id = tokens.new_list(subject.id, query.visitor)
        cards = _explain(picks[query.offset : end], list_id, query.offset)
        if query.visitor and cards:
            attribution.count_views(subject.id, [card.item["id"] for card in cards], query.visitor)
        following = end if len(picks) > end and end < MAX_DEPTH else None
        build = part.build if part else None
        listings.append(Listing(list_id, subject, cards, build, following, measure, dial))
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
    return items.values_list(
        "pk", "key", "title", "text", "curation__measure", "curation__dial", "curation__off"
    )


def _method(query: Query, subject: Subject) -> tuple[str, float | None]:
    """The viewer's measure and dial if they chose either, and otherwise the owners'."""
    chooser = subject if query.measure is None and query.dial is None else query
    measure = chooser.measure or DEFAULT_MEASURE
    if measure != DEFAULT_MEASURE:
        return measure, None
    return measure, NEUTRAL_DIAL if chooser.dial is None else chooser.dial


def _as_measure(measure: str, dial: float | None) -> str | float:
    """A name, or the exponent of the candidate's size."""
    return measure if dial is None or dial == NEUTRAL_DIAL else 1.0 - dial


def _score(
    part: Published | None, subject: Subject, pinned: list[int], measure: str | float, gate: Gate
) -> Iterator[Scored]:
    """Pins, then the best evidence. A scorer runs only if those before it leave the list short."""
    if pinned:
        yield scorers.pins(pinned)
    if part:
        yield from scorers.shared_members(gate.domain, part, subject, measure)
        yield scorers.similar_text(part, subject.title, subject.text)
    yield from scorers.same_category(gate.domain, subject, gate.filters)


def _choose(
    ranked: Iterator[Scored], subject: Subject, removed: set[int], gate: Gate, wanted: int
) -> list[Pick]:
    picks: list[Pick] = []
    passed = {subject.id, *removed}

    def extend(scored: Scored, length: int) -> None:
        """Add candidates that pass the gate, checking ever more at once until there are enough."""
        positions = gate.worth_checking(scored.ids)
        width = length - len(picks) + SPARE
        while len(positions) and len(picks) < length:
            chunk, positions, width = positions[:width], positions[width:], width * 4
            ids = scored.ids[chunk].tolist()
            items = gate.check(ids, subject.id)
            for position, pk, item in zip(chunk.tolist(), ids, items, strict=True):
                if item and len(picks) < length and pk not in passed:
                    picks.append(Pick(scored, position, item))
                    passed.add(pk)

    for scored in ranked:
        extend(scored, wanted)
        if len(picks) >= wanted:
            return picks
    # Size alone says nothing about the subject, so it only ever completes the first grid.
    if len(picks) < GRID_SIZE:
        extend(scorers.largest(gate.domain, gate.filters), GRID_SIZE)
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
            rounded = float(f"{score:.8g}")
            cards.append(Card(pick.item, rounded, scored.source, reason, token))
    return cards
