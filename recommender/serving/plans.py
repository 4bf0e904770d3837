"""For each subject of a query: where its candidates come from, and what must stay out."""

import logging
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache, partial
from itertools import chain, islice
from typing import Any, NamedTuple

import numpy as np
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from recommender.builds.links import links_part
from recommender.builds.personal import PERSONAL, RATINGS, ranks
from recommender.builds.published import serving
from recommender.builds.related import RELATED
from recommender.builds.store import Published
from recommender.errors import Refused, Unknown
from recommender.models import Domain, Experiment, Viewer
from recommender.models.curation import choices_of
from recommender.models.tags import TEXT_AND_TAGS
from recommender.serving import linked, scorers, trials, unbuilt
from recommender.serving.filters import Gate, Screen
from recommender.serving.query import (
    ALL_MEASURES,
    DEFAULT_MEASURE,
    GRID_SIZE,
    LINK_MEASURES,
    NEUTRAL_DIAL,
    SVD,
    WORKFLOW,
    Query,
    Subject,
)
from recommender.serving.scorers import FALLBACK, Scored
from recommender.sql import Among, compiled

log = logging.getLogger(__name__)

# Given a subject's id and what must stay out: its candidates, whether too few people spoke, and
# whether a person's list goes on with the fallbacks.
Scorer = Callable[[int, Collection[int]], tuple[Scored, bool, bool]]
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
    # These come before all else.
    pinned: Sequence[Scored] = ()
    trial: trials.Trial | None = None
    # What each of the trial's two methods finds. `ranked` then only completes the list.
    rivals: Sequence[Iterator[Scored]] = ()
    # As in Listing.
    replaced: bool = False
    # The catalogue's `links` part, which is looked up only if a list needs it.
    links: Callable[[], Published | None] = lambda: None


def for_items(domain: Domain, query: Query, gate: Gate) -> Iterator[Plan]:
    subjects = _subjects(domain, query)
    part = serving(domain.key, RELATED, query.build)
    choices = choices_of([subject.id for subject in subjects])
    scorer = scorer_for(query.method, query, gate)
    if query.method and not scorer:
        raise Refused(_("For related items, choose a measure or a workflow."))
    links = cache(partial(links_part, domain.key, query.build))
    is_linked = bool(part and part.details.get("linked"))
    has_only_links = part and is_linked and not part.details["memberships"]
    for subject in subjects:
        is_open = not (scorer or subject.off or _chose(query) or _chose(subject))
        subject = _with_method(subject, query, SVD if has_only_links else DEFAULT_MEASURE)
        subject = subject._replace(linked=is_linked)
        source = links() if subject.measure in LINK_MEASURES else part
        pinned, removed = choices[subject.id]
        excluded = {subject.id, *removed}
        build = source.build if source else None
        plan = Plan(subject, build, iter(()), excluded, [subject.id], links=links)
        if subject.off:
            yield plan
        elif scorer:
            scored, too_few, _goes_on = scorer(subject.id, excluded)
            yield plan._replace(ranked=iter([scored]), too_few=too_few)
        else:
            pins = [scorers.pins(domain, pinned)] if pinned and query.pins else []
            yield _grid(plan._replace(pinned=pins), part, query, gate, is_open)


def _grid(plan: Plan, part: Published | None, query: Query, gate: Gate, is_open: bool) -> Plan:
    """`is_open` if neither the viewer nor the owners have chosen how it is ranked."""
    subject = plan.subject
    person = query.person or query.viewer.person_id
    trial = trials.enrol(subject.salt, query, person, subject.id) if is_open else None
    # Shuffling would move the owners' pins.
    if trial and trial.shuffles and plan.pinned:
        trial = None
    ranked_by, rest = partial(_ranked_by, plan, part, query, gate), _fallbacks(plan, part, gate)
    if trial and trial.methods:
        rivals = [forgiving(ranked_by, method) for method in trial.methods]
        return plan._replace(ranked=rest, trial=trial, rivals=rivals)
    if is_open and subject.default:
        own = forgiving(ranked_by, subject.default, DEFAULT_MEASURE)
    elif subject.dial in (None, NEUTRAL_DIAL):
        own = ranked_by(subject.measure)
    else:
        own = ranked_by(1.0 - (subject.dial or 0))
    return plan._replace(ranked=chain(own, rest), trial=trial)


def scorer_for(method: str | None, query: Query, gate: Gate) -> Scorer | None:
    if method is None or not method.startswith(WORKFLOW):
        return None
    return SCORERS[WORKFLOW](method.removeprefix(WORKFLOW), query, gate)


def forgiving(
    ranked_by: Callable[[str], Iterator[Scored]], method: str, otherwise: str = ""
) -> Iterator[Scored]:
    """A workflow can be withdrawn, and a build can leave a model out. The page must still load."""
    try:
        yield from ranked_by(method)
    except Refused as refusal:
        log.warning("%s cannot make a list: %s", method, refusal)
        if otherwise:
            yield from ranked_by(otherwise)


def part_for(domain: Domain, method: str, build: int | None = None) -> Published | None:
    """The part that ranks by this method. One that can only predict ranks by predicted rating."""
    part = serving(domain.key, PERSONAL if ranks(method) else RATINGS, build)
    if not ranks(method) and not (part and part.details["signals"]):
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
        *(
            "pk",
            "key",
            "title",
            TEXT_AND_TAGS,
            "curation__measure",
            "curation__dial",
            "curation__off",
        ),
        *trials.columns(domain.key, Experiment.Surface.RELATED),
    )


def _chose(chooser: Query | Subject) -> bool:
    return bool(chooser.measure) or chooser.dial is not None


def _with_method(subject: Subject, query: Query, standard: str) -> Subject:
    """The viewer's measure and dial if they chose either, then the owners', then the default."""
    chooser = query if _chose(query) else subject
    usual = subject.default if subject.default in ALL_MEASURES and not _chose(chooser) else None
    measure = chooser.measure or usual or (DEFAULT_MEASURE if _chose(chooser) else standard)
    dial = NEUTRAL_DIAL if chooser.dial is None else chooser.dial
    return subject._replace(measure=measure, dial=dial if measure == DEFAULT_MEASURE else None)


def _ranked_by(
    plan: Plan, part: Published | None, query: Query, gate: Gate, method: str | float
) -> Iterator[Scored]:
    """`method` is a name, or the exponent of the candidate's size."""
    if isinstance(method, str) and (scorer := scorer_for(method, query, gate)):
        found = iter([scorer(plan.subject.id, plan.excluded)[0]])
    elif method in LINK_MEASURES:
        found = linked.score(plan.links(), plan.subject.id, str(method))
    elif unbuilt.applies(gate.domain, part, np.array([plan.subject.id])):
        found = iter([unbuilt.related(gate.domain, plan.subject.id)])
    elif part:
        found = scorers.shared_members(gate.domain, part, plan.subject, method)
    else:
        return
    most = query.most_computed
    yield from found if most is None else [each._replace(up_to=most) for each in islice(found, 1)]


def _fallbacks(plan: Plan, part: Published | None, gate: Gate) -> Iterator[Scored]:
    subject = plan.subject
    # Otherwise the first few interactions would cost every other item its neighbours.
    if subject.linked and subject.measure not in LINK_MEASURES and not gate.domain.memberships:
        yield from linked.score(plan.links(), subject.id, SVD, FALLBACK)
    if part:
        yield scorers.similar_text(part, subject.title, subject.text)
    yield from scorers.same_category(gate.domain, subject, gate.filters)
    # Size alone says nothing about the subject, so it only ever completes the first grid.
    yield scorers.largest(gate.domain, gate.filters)._replace(up_to=GRID_SIZE)
