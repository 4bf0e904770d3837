"""Measuring methods on a catalogue as it is now: lists on its likes, predictions on its ratings."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from django.utils.translation import gettext as _

from recommender.algorithms import MODELS
from recommender.algorithms.evaluation import Measurement, evaluate
from recommender.builds import signals, training
from recommender.builds.signals import Origin, Scale, Source
from recommender.builds.training import Training
from recommender.errors import Refused
from recommender.evaluation import workflows
from recommender.evaluation.workflows import Entrant
from recommender.models import Domain

DEFAULT_METHODS = ("popular", "item-knn", "ease", "als", "auto")
DEFAULT_K, MOST_K = 10, 100
ONLY_ON_RATINGS = ("factors",)
RATING_ERRORS = ("rmse", "mae")

# Is given the number of fits done, and their total.
Progress = Callable[[int, int], None]


class Findings(NamedTuple):
    rows: list[Measurement]
    # How many signals were used, under "likes" and "ratings".
    counts: dict[str, int]
    # Why the lists or the predictions were not measured, when the others were.
    notes: list[str]


class _Task(NamedTuple):
    name: str
    data: Training
    scale: Scale | None
    methods: list[str]
    entrants: Mapping[str, Entrant] = {}


def check(
    domain: Domain, methods: Sequence[str], k: int, draft: Mapping[str, Any] | None = None
) -> dict[str, Entrant]:
    """Refuse what can be seen to fail without reading the signals. Returns the workflows."""
    if not methods:
        raise Refused(_("Choose at least one method."))
    entrants = workflows.entrants(domain, methods, draft)
    for method in methods:
        if method not in MODELS and method not in entrants:
            raise Refused(
                _("There is no method “%(method)s”. Choose from %(known)s.")
                % {"method": method, "known": ", ".join([*MODELS, "workflow:NAME"])}
            )
    if not 1 <= k <= MOST_K:
        raise Refused(_("A list is 1 to %(most)d items long.") % {"most": MOST_K})
    unfit = [method for method in methods if method in ONLY_ON_RATINGS]
    if unfit and not any(source.rows.exists() for source in _ratings_in(domain)):
        raise Refused(
            _("%(method)s learns from ratings, and %(catalogue)s has none.")
            % {"method": unfit[0], "catalogue": domain.key}
        )
    return entrants


def measure(
    domain: Domain,
    methods: Sequence[str],
    split: str,
    k: int,
    progress: Progress,
    draft: Mapping[str, Any] | None = None,
) -> Findings:
    """Each method and metric comes once, in the order of `methods`."""
    methods = list(dict.fromkeys(methods))
    entrants = check(domain, methods, k, draft)
    tasks = _tasks(domain, methods, entrants)
    if not tasks:
        raise Refused(
            _("There is too little data to evaluate: %(catalogue)s has no signals to learn from.")
            % {"catalogue": domain.key}
        )
    found, failures = Findings([], {}, []), {}
    done, total = 0, sum(len(task.methods) for task in tasks)
    for task in tasks:
        try:
            found.rows.extend(_measured(domain, task, split, k, progress, done, total))
            found.counts[task.name] = len(task.data.values)
        except Refused as refusal:
            failures[task.name] = str(refusal)
        done += len(task.methods)
    if not found.counts:
        raise Refused(next(iter(failures.values())))
    left_out = {
        "likes": _("Lists were not measured."),
        "ratings": _("Predicted ratings were not measured."),
    }
    found.notes.extend(f"{left_out[name]} {why}" for name, why in failures.items())
    if entrants and "likes" in found.counts:
        note = _("Beside a workflow, all lists are measured on the same sample of up to %d people.")
        found.notes.append(note % workflows.MOST_PEOPLE)
    found.rows.sort(key=lambda row: methods.index(row.method))
    return found


def unprompted_likes(domain: Domain) -> Training:
    """Without whatever a person did in an item that the recommender led them to join."""
    likes, joins = training.likes(domain), domain.memberships
    if not (joins and joins.prompted):
        return likes
    led = Source(Origin.JOIN, joins, joins.rows().filter(**{joins.prompted: True}))
    return likes.without(signals.of_items(domain, likes.items, iter([led])))


def _ratings_in(domain: Domain) -> list[Source]:
    return [
        source._replace(rows=source.rows.filter(**{f"{source.signal.item}__in": domain.listed()}))
        for source in signals.rating_sources(domain)
    ]


def _tasks(domain: Domain, methods: list[str], entrants: Mapping[str, Entrant]) -> list[_Task]:
    tasks = []
    if rankers := [method for method in methods if method not in ONLY_ON_RATINGS]:
        likes = unprompted_likes(domain)
        if len(likes.values):
            tasks.append(_Task("likes", likes, None, rankers, entrants))
    if predictors := [method for method in methods if method in MODELS and MODELS[method].predicts]:
        ratings = training.ratings(domain)
        if len(ratings.values) or set(predictors) & set(ONLY_ON_RATINGS):
            tasks.append(_Task("ratings", ratings, signals.scale_of(domain), predictors))
    return tasks


def _measured(
    domain: Domain, task: _Task, split: str, k: int, progress: Progress, before: int, total: int
) -> list[Measurement]:
    times = task.data.times[np.isfinite(task.data.times)]
    if split == "time" and not (len(times) and times.min() < times.max()):
        raise Refused(
            _("A time split needs signals with different times. Use the random split instead.")
        )
    matrix, side = task.data.matrix(), task.data.side(domain, task.scale)
    done = before

    def report(what: str, fitted: int, of: int) -> None:
        nonlocal done
        progress(done := before + fitted, total)

    runner = workflows.Runner(domain, task.data, split == "time", lambda: progress(done, total))
    listers = {name: partial(runner.lists, entrant) for name, entrant in task.entrants.items()}
    most = workflows.MOST_PEOPLE if listers else None
    try:
        rows = evaluate(
            matrix, side, task.methods, split, k, report, listers=listers, most_people=most
        )
    except ValueError as error:
        raise Refused(str(error)) from error
    return [row for row in rows if task.scale is None or row.metric.endswith(RATING_ERRORS)]
