"""Choosing each ranking model's settings on validation splits of a sample."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from ..evaluation import Split, ndcg
from ..evaluation.splits import split_by
from .base import Histories
from .inputs import Matrix, Side
from .registry import MODELS

Config = dict[str, Any]

FOLDS, PASSES = 6, 2
LEAST_GAIN = 1.002  # a step that gains less is more likely noise
# What a second of the budget buys.
SIGNALS, CELLS, FEWEST_PEOPLE, MOST_PEOPLE = 10_000, 600_000, 15, 100
# A refit and a request must stay cheap, whatever validation would prefer.
EASE_ITEMS, MOST_FACTORS_BY_SIGNALS = 4000, 64 * 1_000_000

STARTS: dict[str, Config] = {
    "als": {"factors": 64, "iterations": 10, "alpha": 20, "regularisation": 0.6},
    "ease": {"regularisation": 100, "most_items": EASE_ITEMS, "neighbours": 200},
    "rp3beta": {"alpha": 0.8, "beta": 0.3},
    "item-knn": {"beta": 0.5, "shrinkage": 10},
    "svd": {"rank": 64, "idf": 1},
    "content": {},
    "stereotype": {},
}
LADDERS: dict[str, dict[str, list[Any]]] = {
    "als": {
        "alpha": [1, 3, 8, 20, 50, 120, 300],
        "regularisation": [0.15, 0.3, 0.45, 0.6, 0.8, 1.1, 1.5],
        "factors": [16, 32, 64, 96],
    },
    "ease": {"regularisation": [3, 10, 30, 100, 300, 1000, 3000, 10_000]},
    "rp3beta": {"beta": [0, 0.15, 0.3, 0.45, 0.6, 0.8], "alpha": [0.2, 0.4, 0.6, 0.8, 1, 1.3]},
    "item-knn": {"beta": [0, 0.15, 0.3, 0.5, 0.7], "shrinkage": [0, 10, 50, 250]},
    "svd": {"rank": [4, 16, 64, 128], "idf": [0, 1, 2]},
}


class Fold(NamedTuple):
    split: Split
    people: np.ndarray  # some of those who have signals on both sides
    histories: Histories  # theirs
    held_out: Matrix

    def accuracy(self, name: str, config: Config) -> float:
        model = MODELS[name](**config).fit(self.split.train, self.split.side)
        return float(ndcg(model.recommend(self.histories).items, self.held_out).mean())


def sampled(matrix: Matrix, side: Side, seconds: float) -> tuple[Matrix, Side]:
    """As many people as the budget allows, each with their whole history."""
    order = np.random.default_rng(0).permutation(matrix.shape[0])
    count = np.diff(matrix.indptr)[order].cumsum().searchsorted(seconds * SIGNALS) + 1
    people = np.sort(order[:count])
    groups = None if side.groups is None else [side.groups[person] for person in people.tolist()]
    return matrix[people], replace(side, groups=groups, times=None)


def folds(matrix: Matrix, side: Side, seconds: float) -> Iterator[Fold]:
    """Each holds out another share of the signals."""
    random = np.random.default_rng(1)
    shares = random.integers(FOLDS, size=matrix.nnz)
    most = int(seconds * np.clip(CELLS / max(matrix.shape[1], 1), FEWEST_PEOPLE, MOST_PEOPLE)) + 1
    for share in range(FOLDS):
        split = split_by(matrix, side, shares == share)
        people = np.sort(random.permutation(split.people_on_both_sides())[:most])
        groups = None if side.groups is None else [side.groups[at] for at in people.tolist()]
        yield Fold(split, people, Histories(split.train[people], groups), split.test[people])


def searched(name: str, fold: Fold, signals: int) -> tuple[Config, float]:
    """Walk up or down each setting's ladder in turn, for as long as that helps."""
    config, ladders = dict(STARTS[name]), dict(LADDERS.get(name, {}))
    if name == "als":
        most = max(MOST_FACTORS_BY_SIGNALS / signals, config["factors"])
        ladders["factors"] = [factors for factors in ladders["factors"] if factors <= most]
    if "strengths" in MODELS[name]().config():
        config["strengths"] = False
        if np.ptp(fold.split.train.data):
            ladders["strengths"] = [False, True]
    best = fold.accuracy(name, config)
    # A setting is tried again if a later one has moved, since they interact.
    tried: dict[str, Config] = {}
    for setting, ladder in [*ladders.items()] * PASSES:
        if tried.get(setting) == config:
            continue
        start = ladder.index(config[setting])
        for values in ladder[start + 1 :], ladder[:start][::-1]:
            for value in values:
                accuracy = fold.accuracy(name, {**config, setting: value})
                if accuracy <= best * LEAST_GAIN:
                    break
                config[setting], best = value, accuracy
            if config[setting] != ladder[start]:
                break
        tried[setting] = dict(config)
    return config, best
