"""Choosing the members of `RankingBlend`, and learning how to combine them."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from ..blas import one_blas_thread
from ..evaluation import ndcg
from ..evaluation.metrics import hits
from . import network
from .base import BATCH_CELLS, selection_for
from .inputs import Matrix, Side
from .ranking_blend import RANKING_METRIC, RankingBlend
from .ranking_search import STARTS, Config, Fold, folds, sampled, searched
from .registry import MODELS
from .shortlists import SHORTLIST, Context, Votes, features

LEAST_PEOPLE = 50  # to validate on: fewer would choose by noise
LEAST_LISTS, ENOUGH_LISTS = 600, 7000  # to train a network on
UNTUNED = {"als": 1 / 3, "ease": 1 / 3, "rp3beta": 1 / 3}
ALWAYS_FITTED = ("als", "content", "stereotype", "popular")  # for variety and cold starts
TRIAL_STEPS = 400
LEAST_HELP = 0.002  # in nats or in nDCG: a member that adds less is not worth its time
COLD_WEIGHTS, COLD_COST = (2.0, 1.0, 0.5, 0.25), 0.003  # the most that costs this share of nDCG


class Lists(NamedTuple):
    """Shortlists of the validation people, fold after fold."""

    names: list[str]
    items: np.ndarray
    votes: np.ndarray
    context: np.ndarray
    held_out: Matrix
    halves: np.ndarray  # 0 or 1, the same for a person in every fold

    def features(self, names: list[str]) -> np.ndarray:
        return features(self.votes[..., [self.names.index(name) for name in names]], self.context)

    def targets(self) -> np.ndarray:
        found = hits(self.items, self.held_out) / np.diff(self.held_out.indptr)[:, None]
        return found.astype(np.float32)

    def mixed(self, weights: dict[str, float]) -> np.ndarray:
        return self.votes @ np.array([weights.get(name, 0) for name in self.names], np.float32)

    def accuracies(self, scores: np.ndarray) -> np.ndarray:
        order = np.argsort(np.where(self.items < 0, np.inf, -scores), axis=1)[:, :10]
        return ndcg(np.take_along_axis(self.items, order, axis=1), self.held_out)


def tune_ranking(matrix: Matrix, side: Side, seconds: float) -> dict[str, Any]:
    with one_blas_thread():
        return _tuned(matrix, side, seconds)


def _tuned(matrix: Matrix, side: Side, seconds: float) -> dict[str, Any]:
    sample, side = sampled(matrix, side, seconds)
    splits = folds(sample, side, seconds)
    first = next(splits)
    people = first.held_out.shape[0]
    tuning: dict[str, Any] = {
        "metric": RANKING_METRIC,
        "members": {name: dict(STARTS.get(name, {})) for name in (*UNTUNED, *ALWAYS_FITTED)},
        "weights": dict(UNTUNED),
        "network": None,
        "cold": COLD_WEIGHTS[1],
        "scores": {},
        "sample": {"people": sample.shape[0], "signals": sample.nnz, "validated": people},
    }
    if people < LEAST_PEOPLE:
        return tuning

    absent = {"content": side.documents is None, "stereotype": side.groups is None}
    absent["svd"] = side.links is None
    configs, scores = {}, {}
    for name in (name for name in STARTS if not absent.get(name)):
        configs[name], scores[name] = searched(name, first, matrix.nnz)
    lists = _shortlists(dict(sorted(configs.items(), key=lambda c: scores[c[0]])), first, splits)
    tuning["weights"], tuning["network"], accuracies = _combination(lists)
    kept = dict.fromkeys([*tuning["weights"], *ALWAYS_FITTED])
    tuning["members"] = {name: configs.get(name, {}) for name in kept}
    tuning["scores"] = {
        "popular": first.accuracy("popular", {}),
        **scores,
        "auto": float(accuracies[:people].mean()),
    }
    if side.documents is not None:
        tuning["cold"] = _cold_weight(tuning, first)
    if "ease" in kept:  # noise in the Gram matrix grows with the root of the number of people
        configs["ease"]["regularisation"] *= round((matrix.nnz / sample.nnz) ** 0.5, 2)
    return tuning


def _shortlists(configs: dict[str, Config], first: Fold, others: Iterator[Fold]) -> Lists:
    from scipy import sparse

    parts: list[tuple[np.ndarray, ...]] = []
    held_out: list[Matrix] = []
    pooled = {name: 1.0 if name in UNTUNED else 0.1 for name in configs}
    for fold in first, *others:
        if sum(part.shape[0] for part in held_out) >= ENOUGH_LISTS:
            break
        (train, _, side), (people, items) = fold.split, fold.held_out.shape
        members = [(name, MODELS[name](**configs[name]).fit(train, side)) for name in configs]
        context, select = Context.of(train), selection_for(people, SHORTLIST)
        step = max(BATCH_CELLS // items, 1)
        for start in range(0, people, step):
            batch = fold.histories.rows(start, start + step)
            votes = Votes.of(members, batch)
            best = select(votes.mixed(pooled), batch.matrix, min(SHORTLIST, items)).items
            around = context.around(batch.matrix, best)
            halves = fold.people[start : start + step] % 2
            parts.append((best, votes.at(best, configs), around, halves))
        held_out.append(fold.held_out)
    best, scaled, around, halves = map(np.concatenate, zip(*parts, strict=True))
    return Lists(list(configs), best, scaled, around, sparse.vstack(held_out, "csr"), halves)


def _combination(lists: Lists) -> tuple[dict[str, float], dict[str, Any] | None, np.ndarray]:
    """The weights, the network if it does better than they do, and the winner's nDCG by list."""
    names = _helpful(lists.names, lambda some: _linear_accuracy(lists, _weights(lists, some)))
    weights = _weights(lists, names)
    linear, targets = lists.accuracies(lists.mixed(weights)), lists.targets()
    if np.bincount(lists.halves, targets.any(axis=1), 2).min() < LEAST_LISTS / 2:
        return weights, None, linear
    names = _helpful(
        lists.names, lambda some: -network.loss(_crossed(lists, some, TRIAL_STEPS), targets)
    )
    learned = lists.accuracies(_crossed(lists, names, network.STEPS))
    if learned.mean() <= linear.mean():
        return weights, None, linear
    final = network.trained(lists.features(names), targets, lists.items >= 0)
    return _weights(lists, names), final.to_json(), learned


def _helpful(names: list[str], quality: Callable[[list[str]], float]) -> list[str]:
    """Drop each member in turn, the weakest first, unless it is missed."""
    best = quality(names)
    for name in names:
        others = [other for other in names if other != name]
        if set(others) - {"stereotype"} and (without := quality(others)) > best - LEAST_HELP:
            names, best = others, max(best, without)
    return names


def _weights(lists: Lists, names: list[str]) -> dict[str, float]:
    """Greedy selection with replacement (Caruana, 2004), from one part each."""
    parts = dict.fromkeys(names, 1.0)
    for amount in 4, 4, 2:
        trials = [{**parts, name: parts[name] + amount} for name in names]
        parts = max([parts, *trials], key=lambda trial: _linear_accuracy(lists, trial))
    return {name: part / sum(parts.values()) for name, part in parts.items()}


def _linear_accuracy(lists: Lists, weights: dict[str, float]) -> float:
    return float(lists.accuracies(lists.mixed(weights)).mean())


def _crossed(lists: Lists, names: list[str], steps: int) -> np.ndarray:
    """Each half's logits, from a network that was trained on the other half of the people."""
    inputs, targets, is_item = lists.features(names), lists.targets(), lists.items >= 0
    logits = np.empty_like(targets)
    for half in lists.halves == 0, lists.halves == 1:
        others = targets * ~half[:, None]
        logits[half] = network.trained(inputs, others, is_item, steps)(inputs[half])
    return np.where(is_item, logits, network.ABSENT)


def _cold_weight(tuning: dict[str, Any], fold: Fold) -> float:
    """A random split holds few new items, so it can show what they cost but not what they gain."""
    blend = RankingBlend({**tuning, "cold": 0.0}).fit(fold.split.train, fold.split.side)

    def accuracy(weight: float) -> float:
        blend.tuning = {**tuning, "cold": weight}
        return float(ndcg(blend.recommend(fold.histories).items, fold.held_out).mean())

    least = accuracy(0.0) * (1 - COLD_COST)
    return next((w for w in COLD_WEIGHTS[:-1] if accuracy(w) >= least), COLD_WEIGHTS[-1])
