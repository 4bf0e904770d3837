"""Lists against people's answer keys, and what explains how well they did (Efron and Geisler)."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

RECALLS = np.arange(11) / 10
RESAMPLES = 2000


class Regression(NamedTuple):
    r2: float
    # None for a perfect fit.
    f: float | None
    p: float
    # R² over seeds drawn with replacement: its mean, and its middle 95%.
    bootstrap_mean: float
    bootstrap_low: float
    bootstrap_high: float
    permutation_p: float
    # The intercept, and then one for each predictor.
    coefficients: list[float]


def average_precision(ranked: Sequence[int], answers: Collection[int]) -> float:
    """The mean of the precision at each answer, which is 0 at one that the list lacks."""
    return float(_precisions(ranked, answers).mean())


def precision_curve(ranked: Sequence[int], answers: Collection[int]) -> list[float]:
    """At each of RECALLS, the best precision at that recall or beyond."""
    best = np.maximum.accumulate(_precisions(ranked, answers)[::-1])[::-1]
    return best[(np.ceil(RECALLS * len(answers) - 1e-9).astype(int) - 1).clip(min=0)].tolist()


def _precisions(ranked: Sequence[int], answers: Collection[int]) -> np.ndarray:
    ranks = np.array([rank for rank, item in enumerate(ranked, 1) if item in answers])
    return np.pad(np.arange(1, len(ranks) + 1) / ranks, (0, len(answers) - len(ranks)))


def consensus(votes: Collection[int], reviewers: int) -> float | None:
    """The chance that another reviewer gave an answer too, from how many gave each."""
    if reviewers < 2:
        return None
    return sum(count * (count - 1) for count in votes) / ((reviewers - 1) * sum(votes))


def f_test(r2: float, seeds: int, predictors: int) -> tuple[float | None, float]:
    """F = (R² / k) / ((1 − R²) / (n − k − 1)), and its p-value."""
    from scipy.special import fdtrc

    if r2 > 1 - 1e-12:
        return None, 0.0
    left = seeds - predictors - 1
    f = r2 / predictors / ((1 - r2) / left)
    return f, float(fdtrc(predictors, left, f))


def regression(predictors: np.ndarray, outcomes: np.ndarray) -> Regression | None:
    """Least squares, with a row for each seed. None with too few seeds, or if nothing varies."""
    seeds, random = len(outcomes), np.random.default_rng(0)
    if seeds < predictors.shape[1] + 2 or np.ptp(outcomes) < 1e-12:
        return None
    centred = predictors - predictors.mean(axis=0)
    # A predictor that is constant, or that follows from the others, costs no degree of freedom.
    if not (rank := int(np.linalg.matrix_rank(centred, rtol=1e-10))):
        return None
    r2 = float(_r2(predictors, outcomes))
    draws = random.integers(seeds, size=(RESAMPLES, seeds))
    drawn = _r2(predictors[draws], outcomes[draws])
    shuffled = _r2(predictors, random.permuted(np.tile(outcomes, (RESAMPLES, 1)), axis=1))
    slopes = np.linalg.pinv(centred, 1e-10) @ outcomes
    low, high = np.quantile(drawn, [0.025, 0.975]).tolist()
    return Regression(
        r2,
        *f_test(r2, seeds, rank),
        float(drawn.mean()),
        low,
        high,
        (1 + int(np.sum(shuffled >= r2 - 1e-12))) / (1 + RESAMPLES),
        [float(outcomes.mean() - predictors.mean(axis=0) @ slopes), *slopes.tolist()],
    )


def _r2(predictors: np.ndarray, outcomes: np.ndarray) -> np.ndarray:
    """Leading axes are separate regressions. Outcomes that do not vary give 0."""
    x = predictors - predictors.mean(axis=-2, keepdims=True)
    y = outcomes - outcomes.mean(axis=-1, keepdims=True)
    fitted = (x @ (np.linalg.pinv(x, 1e-10) @ y[..., None]))[..., 0]
    return (np.vecdot(fitted, fitted) / np.vecdot(y, y).clip(min=1e-20)).clip(max=1)
