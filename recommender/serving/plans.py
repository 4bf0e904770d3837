"""For each subject of a query: where its candidates come from, and what must stay out."""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from recommender.builds.personal import DEFAULT_METHOD, PERSONAL, RANKERS, RATINGS, model_of
from recommender.builds.published import serving
from recommender.builds.related import RELATED
from recommender.builds.store import Published
from recommender.errors import Refused, Unknown
from recommender.models import Domain, Viewer
from recommender.models.curation import choices_of
from recommender.serving import personal, scorers
from recommender.serving.filters import Gate, Screen
from recommender.serving.histories import histories
from recommender.serving.query import (
    DEFAULT_MEASURE,
    GRID_SIZE,
    NEUTRAL_DIAL,
    WORKFLOW,
    Query,
    Subject,
)
from recommender.serving.scorers import Scored
from recommender.sql import Among, compiled

# Given a subject's id and what must stay out: its candidates, and whether too few people spoke.
Scorer = Callable[[int, Collection[int]], tuple[Scored, bool]]
# By a method's prefix. A higher layer registers how to make the scorer of a name.
SCORERS: dict[str, Callable[[str, Query, Gate], Scorer]] = {}


class Plan(NamedTuple):
    subject: Subject
    build: int | None
    # Best evidence first. A scorer runs only if those before it leave the list short.
    ranked: Iterator[Scored]
    excluded: Collection[int]
    # The items whose crowd sees the list. An owner who refuses one of them stays out of it.
    places: list[int]
    # If any, an item must be in one of them or name none.
    languages: Sequence[str] = ()
    too_few: bool = False
    screen: Screen | None = None


def for_items(domain: Domain, query: Query, gate: Gate) -> Iterator[Plan]:
    subjects = _subjects(domain, query)
    part = serving(domain.key, RELATED, query.build)
    choices = choices_of([subject.id for subject in subjects])
    scorer = _registered(query, gate)
    if query.method and not scorer:
        raise Refused(_("For related items, choose a measure or a workflow."))
    for subject in subjects:
        subject = _with_method(subject, query)
        pinned, removed = choices[subject.id]
        excluded, too_few = {subject.id, *removed}, False
        if scorer and not subject.off:
            scored, too_few = scorer(subject.id, excluded)
            ranked = iter([scored])
        else:
            pinned = pinned if query.pins else []
            ranked = _related(part, subject, pinned, gate, query.most_computed)
        build = part.build if part else None
        yield Plan(subject, build, ranked, excluded, [subject.id], too_few=too_few)


def for_people(domain: Domain, query: Query, gate: Gate) -> Iterator[Plan]:
    method, scorer = query.method or DEFAULT_METHOD, _registered(query, gate)
    part = None if scorer else part_for(domain, method, query.build)
    model = query.model or (model_of(part, method) if part else None)
    if part and part.details["signals"] and not model:
        raise Refused(_("At this size, only the command can fit “%(name)s”.") % {"name": method})
    scale = part.details["scale"] if part else domain.scale
    for history in histories(domain, query.people, scale):
        if scorer:
            scored, too_few = scorer(history.person, history.excluded)
            rest = personal.fallbacks(domain, history, gate.filters) if query.fall_back else ()
            ranked: Iterator[Scored] = chain([scored], rest)
        else:
            ranked = personal.score(domain, part, model, method, history, gate.filters)
            too_few = False
        yield Plan(
            Subject(history.person),
            part.build if part else None,
            ranked,
            history.excluded,
            history.liked.item.tolist(),
            history.attributes.get("languages", ()),
            too_few,
            query.screen or gate.screen_of(history.person),
        )


def _registered(query: Query, gate: Gate) -> Scorer | None:
    return None if query.workflow is None else SCORERS[WORKFLOW](query.workflow, query, gate)


def part_for(domain: Domain, method: str, build: int | None = None) -> Published | None:
    """The part that ranks by this method. One that can only predict ranks by predicted rating."""
    ranks = method in (DEFAULT_METHOD, *RANKERS[0], *RANKERS[1])
    part = serving(domain.key, PERSONAL if ranks else RATINGS, build)
    if not ranks and not (part and part.details["signals"]):
        raise Refused(_("“%(name)s” needs ratings, and none are built.") % {"name": method})
    return part


def _subjects(domain: Domain, query: Query) -> list[Subject]:
    def visible(keys: list[str]) -> dict[str, Subject]:
        rows = _visible(domain, query.viewer.is_staff, person=query.viewer.person_id, keys=keys)
        return {row[1]: Subject(*row) for row in rows}

    found = visible(list(query.items))
    if missing := [key for key in query.items if key not in found]:
        current = domain.current_keys(missing)
        found |= visible(current)
        for key, now in zip(missing, current, strict=True):
            if now not in found:
                raise Unknown(
                    _("There is no item “%(key)s” in %(catalogue)s.")
                    % {"key": key, "catalogue": domain.key}
                )
            found[key] = found[now]
    return [found[key] for key in query.items]


@compiled
def _visible(
    domain: Domain, is_staff: bool, *, person: int | None, keys: list[str]
) -> QuerySet[Any, Any]:
    items = domain.visible_to(Viewer(person, is_staff)).filter(key__in=Among(keys, text=True))
    return items.values_list(
        "pk", "key", "title", "text", "curation__measure", "curation__dial", "curation__off"
    )


def _with_method(subject: Subject, query: Query) -> Subject:
    """The viewer's measure and dial if they chose either, and otherwise the owners'."""
    chooser = subject if query.measure is None and query.dial is None else query
    measure = chooser.measure or DEFAULT_MEASURE
    dial = NEUTRAL_DIAL if chooser.dial is None else chooser.dial
    return subject._replace(measure=measure, dial=dial if measure == DEFAULT_MEASURE else None)


def _related(
    part: Published | None, subject: Subject, pinned: list[int], gate: Gate, most: int | None
) -> Iterator[Scored]:
    if subject.off:
        return
    if pinned:
        yield scorers.pins(pinned)
    if part:
        # A name, or the exponent of the candidate's size.
        dial = subject.dial
        measure = subject.measure if dial is None or dial == NEUTRAL_DIAL else 1.0 - dial
        shared = scorers.shared_members(gate.domain, part, subject, measure)
        yield from shared if most is None else [next(shared)._replace(up_to=most)]
        yield scorers.similar_text(part, subject.title, subject.text)
    yield from scorers.same_category(gate.domain, subject, gate.filters)
    # Size alone says nothing about the subject, so it only ever completes the first grid.
    yield scorers.largest(gate.domain, gate.filters)._replace(up_to=GRID_SIZE)
