"""Choosing the members of `RatingBlend`, their weights, and the width of its ranges."""

from typing import Any, NamedTuple, Self

import numpy as np

from ..evaluation import rmse
from ..evaluation.splits import Split, split_by
from .base import Predicted
from .calibration import Calibration, coverage
from .inputs import Matrix, Side, entry_rows
from .rating_blend import mixed
from .registry import MEMBERS

Config = dict[str, Any]

RATING_METRIC = "rmse"
LEAST_RATINGS, ENOUGH_VALIDATED = 60, 24_000
MOST_FOLDS = 6
RATINGS_PER_SECOND = 25_000  # of the budget, counted once for each fold
SWEPT_RATINGS, LEAST_SWEEPS, MOST_SWEEPS = 40_000_000, 50, 600
TRIAL_SHARE, LEAST_TRIAL_SWEEPS = 1 / 2, 30  # of the final fit's sweeps
RATINGS_PER_TRIAL_SWEEP = 200  # with few ratings, the validation's noise hides the sampler's
LEAST_GAIN = 0.0005  # the share of the error that a costlier choice must save
CLEAR_GAIN = 0.005  # and that factors or patterns must save for more to be tried
RANK, HIGH_RANK, PATTERNS, MANY_PATTERNS = 12, 32, 64, 128
MOST_FOR_MANY_PATTERNS = 500_000  # ratings: beyond this, every refit would be slow
DAMPINGS = (0.5, 0.2, 1.5)
WEIGHTS = (1.0, 0.8, 0.6, 0.4, 0.2, 0.0)  # of factors; item-knn has the rest
# Never none: only effects know the items that nobody has rated, which validation cannot show.
EFFECTS_WEIGHTS = (1.0, 0.8, 0.6, 0.4)
EFFECTS_SWEEPS = 1 / 3  # of those of factors


class Trial(NamedTuple):
    config: Config
    predicted: Predicted
    error: float


class Validation(NamedTuple):
    """Folds whose held-out ratings do not overlap. A small site needs several to see anything."""

    folds: list[Split]
    actual: np.ndarray

    @classmethod
    def of(cls, matrix: Matrix, side: Side, budget: float) -> Self:
        size = min(matrix.nnz // MOST_FOLDS, ENOUGH_VALIDATED)
        count = max(min(MOST_FOLDS, round(ENOUGH_VALIDATED / size), int(budget / matrix.nnz)), 1)
        turns = np.random.default_rng(0).permutation(matrix.nnz) // size
        folds = [split_by(matrix, side, turns == turn) for turn in range(count)]
        return cls(folds, np.concatenate([fold.test.data for fold in folds]))

    def trial(self, name: str, **config: Any) -> Trial:
        parts = [
            MEMBERS[name](**config).fit(train, side).predict(train, entry_rows(test), test.indices)
            for train, test, side in self.folds
        ]
        return self.judged(config, Predicted(*np.hstack(parts)))

    def judged(self, config: Config, predicted: Predicted) -> Trial:
        return Trial(config, predicted, rmse(predicted.means, self.actual))


def tune_ratings(matrix: Matrix, side: Side, seconds: float) -> dict[str, Any]:
    """With too few ratings to choose by, plain offsets and item-knn get half each.

    Given facts about the items, `effects` joins the blend, and with too few ratings is all of it.
    """
    budget, side = seconds * RATINGS_PER_SECOND, Side(scale=side.scale, facts=side.facts)
    sample, sweeps = _sampled(matrix, budget), _sweeps(matrix.nnz)
    tuning: dict[str, Any] = {
        "metric": RATING_METRIC,
        "members": {"factors": {"rank": 0, "patterns": 0, "sweeps": sweeps}, "item-knn": {}},
        "weights": {"factors": 0.5, "item-knn": 0.5},
        "calibration": Calibration.none()._asdict(),
        "coverage": None,
        "scores": {},
        "sample": {"people": sample.shape[0], "signals": sample.nnz, "validated": 0},
    }
    effects = {"sweeps": max(int(sweeps * EFFECTS_SWEEPS), LEAST_SWEEPS)}
    if side.facts:
        tuning |= {"members": {"effects": effects}, "weights": {"effects": 1.0}}
    if sample.nnz < LEAST_RATINGS:
        return tuning

    validation = Validation.of(sample, side, budget)
    brief = min(int(sweeps * TRIAL_SHARE), sample.nnz // RATINGS_PER_TRIAL_SWEEP)
    trials = {
        "factors": _best_factors(validation, max(brief, LEAST_TRIAL_SWEEPS)),
        "item-knn": _best([validation.trial("item-knn", damping=d) for d in DAMPINGS]),
    }
    found = {name: trial.predicted for name, trial in trials.items()}
    options = [{"factors": weight, "item-knn": round(1 - weight, 2)} for weight in WEIGHTS]
    weights, predicted, error = _best([validation.judged(w, mixed(found, w)) for w in options])
    trials["factors"].config["sweeps"] = sweeps
    if side.facts:
        trials["effects"] = validation.trial("effects", **effects)
        found["effects"] = trials["effects"].predicted
        options = [
            {"effects": share} | {name: round(w * (1 - share), 2) for name, w in weights.items()}
            for share in EFFECTS_WEIGHTS
        ]
        weights, predicted, error = _best([validation.judged(w, mixed(found, w)) for w in options])
    tuning["weights"] = {name: weight for name, weight in weights.items() if weight}
    tuning["members"] = {name: trials[name].config for name in tuning["weights"]}
    tuning["calibration"] = Calibration.learn(predicted, validation.actual)._asdict()
    tuning["coverage"] = coverage(predicted, validation.actual)
    tuning["scores"] = {
        "popular": validation.trial("popular").error,
        **{name: trial.error for name, trial in trials.items()},
        "auto": error,
    }
    tuning["sample"]["validated"] = len(validation.actual)
    return tuning


def _best_factors(validation: Validation, sweeps: int) -> Trial:
    def trial(rank: int, patterns: int) -> Trial:
        return validation.trial("factors", rank=rank, patterns=patterns, sweeps=sweeps)

    trials = [trial(rank, patterns) for patterns in (0, PATTERNS) for rank in (0, RANK)]
    offsets, factors, patterned, _ = trials
    bar = offsets.error * (1 - CLEAR_GAIN)
    if factors.error < bar:
        trials.append(trial(HIGH_RANK, _best(trials).config["patterns"]))
    if patterned.error < bar and validation.folds[0].train.nnz < MOST_FOR_MANY_PATTERNS:
        trials += [trial(rank, MANY_PATTERNS) for rank in (0, RANK)]
    return _best(trials)


def _best(trials: list[Trial]) -> Trial:
    """The first that is about as good as any, so the cheaper should come first."""
    least = min(trial.error for trial in trials)
    return next(trial for trial in trials if trial.error <= least * (1 + LEAST_GAIN))


def _sampled(matrix: Matrix, ratings: float) -> Matrix:
    """Whole histories, of as many people as have about this many ratings."""
    if matrix.nnz <= ratings:
        return matrix
    return matrix[np.random.default_rng(0).random(matrix.shape[0]) < ratings / matrix.nnz]


def _sweeps(ratings: int) -> int:
    return min(max(SWEPT_RATINGS // max(ratings, 1), LEAST_SWEEPS), MOST_SWEEPS)
