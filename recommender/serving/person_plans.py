"""The plan of a person's own list."""

from collections.abc import Iterator
from functools import partial
from itertools import chain

from django.utils.translation import gettext as _

from recommender.algorithms.models import Model
from recommender.builds.personal import DEFAULT_METHOD, model_of
from recommender.builds.store import Published
from recommender.errors import Refused
from recommender.models import Domain
from recommender.serving import personal, supplied, trials
from recommender.serving.filters import Gate
from recommender.serving.histories import History, histories
from recommender.serving.plans import Plan, forgiving, part_for, scorer_for
from recommender.serving.query import WORKFLOW, Query, Subject
from recommender.serving.scorers import Scored


def for_people(domain: Domain, query: Query, gate: Gate) -> Iterator[Plan]:
    method, scorer = query.method or DEFAULT_METHOD, scorer_for(query.method, query, gate)
    part = None if scorer else part_for(domain, method, query.build)
    model = query.model or _model(part, method)
    scale = part.details["scale"] if part else domain.scale
    is_open = query.method is None or query.unchosen
    # An experiment's arms make whole lists from stored feedback.
    is_usual = is_open and not query.basket and query.supplied is None
    for history in histories(domain, query.people, scale, query.basket):
        history.excluded.difference_update(query.again.difference(history.dismissed.tolist()))
        trial = trials.enrol(history.salt, query, history.person, 0) if is_usual else None
        ranked_by, too_few = partial(_ranked_by, query, gate, history, part), False
        rest = personal.fallbacks(domain, history, gate.filters)
        adopted = history.default if is_open and history.default != method else None
        if adopted and adopted.startswith(WORKFLOW) and query.basket:
            adopted = None
        if trial:
            ranked = rest
        elif adopted:
            ranked = chain(forgiving(ranked_by, adopted, method), rest)
        elif scorer:
            scored, too_few, goes_on = scorer(history.person, history.excluded)
            ranked = chain([scored], rest if query.fall_back or goes_on else ())
        elif query.supplied is not None:
            ranked = chain(personal.plain(domain, part, model, history), rest)
        else:
            ranked = personal.score(domain, part, model, method, history, gate.filters)
        subject, build = Subject(history.person), part.build if part else None
        if query.supplied is not None:
            yield Plan(subject, build, supplied.completed(ranked, query.supplied, history), (), [])
            continue
        yield Plan(
            subject,
            build,
            ranked,
            history.excluded,
            history.liked.item.tolist(),
            history.attributes.get("languages", ()),
            too_few,
            query.screen or gate.screen_of(history.person),
            trial=trial,
            rivals=[forgiving(ranked_by, arm) for arm in trial.methods] if trial else (),
            replaced=bool(trial or adopted),
        )


def _model(part: Published | None, method: str) -> Model | None:
    model = model_of(part, method) if part else None
    if part and part.details["signals"] and not model:
        raise Refused(_("At this size, only the command can fit “%(name)s”.") % {"name": method})
    return model


def _ranked_by(
    query: Query, gate: Gate, history: History, part: Published | None, method: str
) -> Iterator[Scored]:
    """What this method alone finds, without fallbacks."""
    if scorer := scorer_for(method, query, gate):
        yield scorer(history.person, history.excluded)[0]
        return
    part = part or part_for(gate.domain, method, query.build)
    if model := _model(part, method):
        yield from personal.score(gate.domain, part, model, method, history, gate.filters, True)
