"""Fitting several methods on one split, and measuring each."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np

from .. import checks
from ..models.base import Model
from ..models.inputs import Side
from ..models.registry import MODELS
from .intervals import Estimate
from .splits import Split, random_split, time_split
from .trial import FEWEST_PEOPLE, Trial

SPLITS = ("random", "time")
# A method of the caller's own. Given the split, some of its rows and k, it returns k columns for
# each row, best first and padded with -1. It must learn nothing from `Split.test`.
Lister = Callable[[Split, np.ndarray, int], np.ndarray]


class Measurement(NamedTuple):
    """A value with its 95% interval."""

    method: str
    metric: str
    value: float
    low: float
    high: float


def evaluate(
    matrix: Any,
    side: Side | None,
    methods: Iterable[str],
    split: str = "random",
    k: int = 10,
    progress: Callable[[str, int, int], None] | None = None,
    seed: int = 0,
    listers: Mapping[str, Lister] | None = None,
    most_people: int | None = None,
) -> list[Measurement]:
    """Fit each method, with its defaults, on the training rows alone, and measure it on the rest.

    A metric that too few people have data for is left out. `progress` is given what is going on,
    the number of methods done, and their total.
    """
    methods, k = list(dict.fromkeys(methods)), checks.whole("k", k, least=1)
    listers = listers or {}
    for method in methods:
        if method not in MODELS and method not in listers:
            raise ValueError(f"There is no method {method!r}. Choose from {', '.join(MODELS)}.")
    if split not in SPLITS:
        raise ValueError(f"There is no split {split!r}. Choose from {', '.join(SPLITS)}.")
    parts = time_split(matrix, side) if split == "time" else random_split(matrix, side, seed=seed)
    if len(parts.people_on_both_sides()) < FEWEST_PEOPLE:
        raise ValueError(
            f"There is too little data to evaluate: at least {FEWEST_PEOPLE} people need signals "
            f"on both sides of the {split} split."
        )
    trial, found = Trial.of(parts, seed, most_people), []
    report = progress or (lambda what, done, total: None)
    report("Evaluating", 0, len(methods))
    for done, method in enumerate(methods, start=1):
        if method in listers:
            estimates = _of_lists(listers[method](parts, trial.people, k), trial, parts.side.scale)
        else:
            estimates = _measure(MODELS[method]().fit(parts.train, parts.side), trial, k)
        found += [Measurement(method, metric, *value) for metric, value in estimates.items()]
        report("Evaluating", done, len(methods))
    return found


def _measure(model: Model, trial: Trial, k: int) -> dict[str, Estimate]:
    errors = trial.rating_errors(model) if model.scale is not None and model.predicts else {}
    return errors | _of_lists(model.recommend(trial.histories, k).items, trial, model.scale)


def _of_lists(items: np.ndarray, trial: Trial, scale: Any) -> dict[str, Estimate]:
    """Of held-out ratings, a list should hold those above the middle of the scale."""
    relevant = trial.held_out.data > (np.mean(scale) if scale else 0)
    return trial.list_accuracy(items, relevant) | trial.list_character(items)
