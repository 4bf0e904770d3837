"""One Gibbs sweep over the coefficients of many small linear regressions."""

from typing import Any, NamedTuple

import numpy as np
from numba import float32
from numba.extending import register_jitable

from .intrinsics import prefetch
from .running import OPTIONS, kernel

LOOKAHEAD, FLOATS_PER_LINE = 8, 16

summing_step: Any = register_jitable(fastmath={"reassoc", "contract"}, **OPTIONS)


class Entries(NamedTuple):
    """The ratings, by row."""

    starts: np.ndarray
    others: np.ndarray  # the row of features that each one is regressed on
    places: np.ndarray  # where its residual is kept


class Prior(NamedTuple):
    means: np.ndarray  # of each row's first coefficients; the others have zero
    precisions: np.ndarray  # by coefficient


def scratch_for(entries: Entries, width: int) -> np.ndarray:
    return np.empty((width + 1) * (int(np.diff(entries.starts).max()) + 1), np.float32)


@kernel
def sweep(
    entries: Entries,
    features: np.ndarray,
    prior: Prior,
    precision: float,
    normals: np.ndarray,
    scratch: np.ndarray,
    coefficients: np.ndarray,
    residuals: np.ndarray,
) -> None:
    """Draw each coefficient given all the others, and keep the residuals up to date.

    A row's features are first laid out by column, so that each draw is two vectorised passes.
    """
    rows, width = coefficients.shape
    for row in range(rows):
        start = entries.starts[row]
        count = entries.starts[row + 1] - start
        stride = count | 1  # a power of two would put every column in one set of the cache
        left = scratch[width * stride :][:count]
        for i in range(count):
            soon = entries.others[min(start + i + LOOKAHEAD, len(entries.others) - 1)]
            for column in range(0, width, FLOATS_PER_LINE):
                prefetch(features, soon * width + column)
            left[i] = residuals[entries.places[start + i]]
            other = features[entries.others[start + i]]
            for column in range(width):
                scratch[np.uint64(column * stride + i)] = other[column]
        for column in range(width):
            feature, old = scratch[column * stride :][:count], coefficients[row, column]
            energy, fit = _sums(feature, left)
            pull = precision * (fit + energy * old)
            if column < prior.means.shape[1]:
                pull += prior.precisions[column] * prior.means[row, column]
            variance = 1 / (prior.precisions[column] + precision * energy)
            new = float32(pull * variance + normals[row, column] * np.sqrt(variance))
            coefficients[row, column] = new
            for i in range(len(left)):
                left[i] -= (new - old) * feature[i]
        for i in range(count):
            residuals[entries.places[start + i]] = left[i]


@summing_step
def _sums(feature: np.ndarray, left: np.ndarray) -> tuple[np.float32, np.float32]:
    energy = fit = float32(0)
    for i in range(len(feature)):
        energy += feature[i] * feature[i]
        fit += feature[i] * left[i]
    return energy, fit
