"""Stretching predicted deviations until the range that they give holds as often as it claims."""

from typing import NamedTuple, Self

import numpy as np

from .base import Predicted

COVERAGE, REACH = 0.8, 1.2816  # this share of a normal lies within so many deviations of its mean
LEAST_PER_BAND, MOST_BANDS = 400, 12
LEAST_TO_LEARN_FROM, LEAST_STRETCH = 40, 0.1


class Calibration(NamedTuple):
    """A stretch at each of a few predicted ratings, since errors differ along the scale."""

    ratings: list[float]
    stretches: list[float]

    @classmethod
    def none(cls) -> Self:
        return cls([0.0], [1.0])

    @classmethod
    def learn(cls, predicted: Predicted, actual: np.ndarray) -> Self:
        if len(actual) < LEAST_TO_LEARN_FROM:
            return cls.none()
        errors = np.abs(actual - predicted.means) / (REACH * predicted.deviations)
        count = min(max(len(actual) // LEAST_PER_BAND, 1), MOST_BANDS)
        bands = np.array_split(predicted.means.argsort(kind="stable"), count)
        return cls(
            [float(np.median(predicted.means[band])) for band in bands],
            [max(float(np.quantile(errors[band], COVERAGE)), LEAST_STRETCH) for band in bands],
        )

    def applied(self, predicted: Predicted) -> Predicted:
        stretches = np.interp(predicted.means, self.ratings, self.stretches)
        return Predicted(predicted.means, predicted.deviations * stretches)


def coverage(predicted: Predicted, actual: np.ndarray) -> float:
    """How often the 80% range holds, with each half of the ratings calibrated on the other."""
    halves = [(Predicted(*(part[at::2] for part in predicted)), actual[at::2]) for at in (0, 1)]
    held = 0
    for (tested, truth), other in zip(halves, halves[::-1], strict=True):
        means, deviations = Calibration.learn(*other).applied(tested)
        held += int(np.sum(np.abs(truth - means) <= REACH * deviations))
    return held / len(actual)
