"""The sampler behind `factors`. Ratings come standardised, and no row or column is empty."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..kernels.sampling import Entries, Prior, scratch_for, sweep
from .inputs import Matrix
from .traits import PLAIN_TRAITS

BURN_IN_SHARE = 0.2
START_SPREAD, START_PRECISION = 0.1, 10.0
COEFFICIENT_RATE, REGRESSION_RATE, NOISE_RATE = 0.1, 0.01, 0.5  # of the precisions' Gamma priors


class Draw(NamedTuple):
    """What one sample says of a person with traits g: their ratings are means @ g + loadings @ t.

    t is standard normal. There is a row per item, and a last one for an item that nobody rated.
    """

    means: np.ndarray
    loadings: np.ndarray
    noise: float


class Chain:
    """The coefficients of all people, or of all items: an offset, the factors, and any slopes.

    The prior mean of the offset and the factors is a regression on the row's traits.
    """

    def __init__(
        self, entries: Entries, traits: np.ndarray, rank: int, slopes: int, rng: np.random.Generator
    ) -> None:
        self.entries, self.traits, self.rng, self.latent = entries, traits, rng, 1 + rank
        self.coefficients = np.zeros((len(traits), self.latent + slopes), np.float32)
        self.precisions = np.full(self.latent + slopes, START_PRECISION)
        self.regression = np.zeros((traits.shape[1], self.latent), np.float32)
        self.regression_precisions = np.full(self.latent, START_PRECISION)
        self.scratch = scratch_for(entries, self.latent + slopes)
        # Along these axes, the regression's coefficients are independent of one another.
        energies, self.axes = np.linalg.eigh((traits.T @ traits).astype(np.float64))
        self.energies = energies.clip(min=0)[:, None]

    def advance(self, features: np.ndarray, precision: float, residuals: np.ndarray) -> None:
        latent, (rows, width) = self.latent, self.coefficients.shape
        prior = Prior(self.traits @ self.regression, self.precisions)
        normals = self.rng.standard_normal((rows, width), np.float32)
        state = self.scratch, self.coefficients, residuals
        sweep(self.entries, features, prior, precision, normals, *state)

        own, slopes = self.coefficients[:, :latent], self.coefficients[:, latent:]
        self.precisions[:latent] = draw_precisions(own - prior.means, COEFFICIENT_RATE, self.rng)
        pooled = slopes.reshape(-1, 1)
        self.precisions[latent:] = draw_precisions(pooled, COEFFICIENT_RATE, self.rng)
        certainty = self.energies * self.precisions[:latent] + self.regression_precisions
        pull = self.axes.T @ (self.traits.T @ own) * self.precisions[:latent]
        drawn = pull / certainty + self.rng.standard_normal(pull.shape) / np.sqrt(certainty)
        self.regression = (self.axes @ drawn).astype(np.float32)
        self.regression_precisions = draw_precisions(drawn, REGRESSION_RATE, self.rng)


def draws(
    ratings: Matrix, people: np.ndarray, items: np.ndarray, rank: int, sweeps: int, seed: int
) -> Iterator[Draw]:
    """The samples after burn-in. `people` and `items` are traits; the last item is the unrated."""
    rng, slopes = np.random.default_rng(seed), people.shape[1] - PLAIN_TRAITS
    by_person, by_item = _entries(ratings)
    person = Chain(by_person, people, rank, 0, rng)
    item = Chain(by_item, items, rank, slopes, rng)
    factors = slice(1, 1 + rank)
    item.coefficients[:, factors] = rng.normal(0, START_SPREAD, (len(items), rank))
    for_people = np.ones((len(items), 1 + rank), np.float32)
    for_people[:, factors] = item.coefficients[:, factors]
    for_items = np.ones((len(people), 1 + rank + slopes), np.float32)
    for_items[:, 1 + rank :] = people[:, PLAIN_TRAITS:]
    residuals, precision = ratings.data.copy(), 2.0
    for done in range(sweeps):
        person.advance(for_people, precision, residuals)
        for_items[:, factors] = person.coefficients[:, factors]
        item.advance(for_items, precision, residuals)
        for_people[:, factors] = item.coefficients[:, factors]
        precision = float(draw_precisions(residuals[:, None], NOISE_RATE, rng)[0])
        if done >= int(sweeps * BURN_IN_SHARE):
            means = for_people @ person.regression.T
            means[:, 0] += item.coefficients[:, 0]
            means[:, PLAIN_TRAITS:] += item.coefficients[:, 1 + rank :]
            yield Draw(means, for_people * person.precisions.astype("f4") ** -0.5, 1 / precision)


def draw_precisions(errors: np.ndarray, rate: float, rng: np.random.Generator) -> np.ndarray:
    """For each column of normal errors, under a Gamma(1, rate) prior."""
    squares = np.einsum("ij,ij->j", errors, errors, dtype=np.float64)
    return rng.gamma(1 + len(errors) / 2, 1 / (rate + squares / 2))


def _entries(ratings: Matrix) -> tuple[Entries, Entries]:
    """By person, and by item with an empty last row."""
    places = np.arange(ratings.nnz)
    by_item = type(ratings)((places, ratings.indices, ratings.indptr), ratings.shape).tocsc()
    parts = (
        (ratings.indptr, ratings.indices, places),
        (np.append(by_item.indptr, ratings.nnz), by_item.indices, by_item.data),
    )
    first, second = (Entries(*(array.astype(np.uint32) for array in part)) for part in parts)
    return first, second
