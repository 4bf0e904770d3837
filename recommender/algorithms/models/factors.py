"""Bayesian matrix factorisation of ratings (Salakhutdinov and Mnih, 2008), with who rated what."""

from collections.abc import Iterable
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from .. import checks, ragged
from ..blas import one_blas_thread
from .base import NO_EVIDENCE, Because, Histories, Model, Predicted
from .baseline import moments, reasons
from .inputs import Matrix, Side, with_values
from .traits import PLAIN_TRAITS, Traits, traits_of_both

if TYPE_CHECKING:
    from .gibbs import Draw

STORED_PER_FACTOR = 2  # the samples disagree, so together they span more directions than each
NOISE_BELIEF = 12  # a person's own scatter counts for half after this many ratings


class Person(NamedTuple):
    """A history, folded in."""

    traits: np.ndarray
    pulls: np.ndarray  # each rating's surprise, over its variance
    loadings: np.ndarray  # of the rated items
    certainty: np.ndarray  # the precision matrix of the taste
    taste: np.ndarray
    scatter: float  # how erratic they are, as a multiple of the usual variance


class Factors(Model):
    """rating = person's offset + item's offset + p·q + slopes·x + noise, sampled by Gibbs's method.

    p and q have `rank` factors. x places the person among `patterns` directions of who rated what,
    and each item has its own slopes on them. The prior means of offsets and factors are regressions
    on the same patterns and on counts. Every variance is sampled too, so nothing needs tuning.

    No person is stored. Averaged over the samples, the ratings of someone with traits g are normal,
    with mean `means` g and covariance L Lᵀ + diag(`spreads`), where L is `loadings`. A history is
    folded in by conditioning on it. `doubts` is the variance of each item's offset, which widens a
    prediction's deviation. `score` is the prediction before clipping.
    """

    predicts = True

    def __init__(
        self, rank: int = 12, patterns: int = 64, sweeps: int = 100, seed: int = 0
    ) -> None:
        self.rank = checks.whole("rank", rank, least=0)
        self.patterns = checks.whole("patterns", patterns, least=0)
        self.sweeps = checks.whole("sweeps", sweeps, least=1)
        self.seed = checks.whole("seed", seed, least=0)

    def _fit(self, matrix: Matrix, side: Side) -> None:
        with one_blas_thread():
            self._sample(matrix)

    def _sample(self, matrix: Matrix) -> None:
        """Arrays by item have a row for each rated item, and a last one for all the others."""
        if self.scale is None:
            raise ValueError("factors learns from ratings, so it needs their scale.")
        from .gibbs import Draw, draws

        mean, variance = moments(matrix.data, self.scale)
        rated = np.flatnonzero(np.bincount(matrix.indices))
        places = np.full(self.item_count + 1, len(rated), np.int32)
        places[rated] = np.arange(len(rated))
        if matrix.nnz:
            ratings = with_values(matrix, (matrix.data - mean) / variance**0.5)
            ratings = ratings[np.diff(matrix.indptr) > 0][:, rated]
            people, items = traits_of_both(ratings, self.patterns, self.seed)
            by_item = ratings.T.tocsr()
            by_item.resize(len(rated) + 1, by_item.shape[1])
            traits = people.of(ratings), items.of(by_item)
            found: Iterable[Draw] = draws(ratings, *traits, self.rank, self.sweeps, self.seed)
        else:
            people = Traits(np.zeros((0, 0), "f4"), np.zeros(PLAIN_TRAITS, "f4"), np.zeros(2, int))
            found = [Draw(np.zeros((1, PLAIN_TRAITS), "f4"), np.full((1, 1), 0.5, "f4"), 0.75)]
        means, loadings, spreads, doubts = averaged(found, 1 + STORED_PER_FACTOR * self.rank)
        means *= variance**0.5
        means[:, 0] += mean
        self.fitted = people._replace(vectors=np.pad(people.vectors, [(0, 1), (0, 0)]))._asdict()
        self.fitted |= {"places": places, "means": means, "loadings": loadings * variance**0.5}
        self.fitted |= {"spreads": spreads * variance, "doubts": doubts * variance}

    def _score(self, histories: Histories) -> np.ndarray:
        matrix, means, loadings = histories.matrix, self.fitted["means"], self.fitted["loadings"]
        traits = np.empty((matrix.shape[0], means.shape[1]), np.float32)
        tastes = np.empty((matrix.shape[0], loadings.shape[1]), np.float32)
        for row in range(matrix.shape[0]):
            person = self._folded(matrix, row)
            traits[row], tastes[row] = person.traits, person.taste
        return (traits @ means.T + tastes @ loadings.T).take(self.fitted["places"][:-1], axis=1)

    def _predict(self, histories: Histories, rows: np.ndarray, items: np.ndarray) -> Predicted:
        order, places = ragged.stable_order(rows), self.fitted["places"][items]
        edges = np.flatnonzero(np.diff(rows[order], prepend=-1, append=-1)).tolist()
        means, variances = np.empty((2, len(rows)))
        for start, stop in pairwise(edges):
            pairs = order[start:stop]
            person, asked = self._folded(histories.matrix, rows[pairs[0]]), places[pairs]
            loadings = self.fitted["loadings"][asked]
            means[pairs] = self.fitted["means"][asked] @ person.traits + loadings @ person.taste
            doubts = (loadings.T * np.linalg.solve(person.certainty, loadings.T)).sum(axis=0)
            variances[pairs] = self.fitted["spreads"][asked] * person.scatter + doubts
        return Predicted(means, np.sqrt(variances + self.fitted["doubts"][places]))

    def _explain(self, history: Histories, items: np.ndarray) -> list[Because]:
        """Each rating's share of the item's lead over an unrated item, by taste and by pattern."""
        held, places = history.matrix.indices, self.fitted["places"]
        person, asked = self._folded(history.matrix, 0), places[items]
        means, loadings = self.fitted["means"], self.fitted["loadings"]
        leads = np.linalg.solve(person.certainty, (loadings[asked] - loadings[-1]).T)
        vectors = self.fitted["vectors"][places[held]]
        vectors /= np.linalg.norm(vectors.sum(axis=0)) + 1e-20
        vectors -= self.fitted["centre"][PLAIN_TRAITS:] * vectors.any() / max(len(held), 1)
        shares = person.loadings @ leads * person.pulls[:, None]
        shares += vectors @ (means[asked] - means[-1])[:, PLAIN_TRAITS:].T
        why = [NO_EVIDENCE] * len(items)
        if len(held):
            why = [Because("item", item) for item in held[shares.argmax(axis=0)].tolist()]
        return reasons(means[:, 0], asked, shares.sum(axis=0), why)

    def _similarity(self, items: np.ndarray) -> np.ndarray:
        """The cosine between the items' loadings, beyond what all items share."""
        loadings = self.fitted["loadings"]
        own = loadings[self.fitted["places"][items]] - loadings[-1]
        own /= np.sqrt(np.vecdot(own, own) + np.vecdot(loadings[-1], loadings[-1]) * 1e-4)[:, None]
        return own @ own.T

    def _folded(self, matrix: Matrix, row: int) -> Person:
        span = slice(matrix.indptr[row], matrix.indptr[row + 1])
        held = self.fitted["places"].take(matrix.indices[span])
        sums = self.fitted["vectors"].take(held, axis=0).sum(axis=0, keepdims=True)
        (traits,) = Traits.among(self.fitted).of_sums(np.array([len(held)]), sums)
        surprises = matrix.data[span] - self.fitted["means"].take(held, axis=0) @ traits
        loadings = self.fitted["loadings"].take(held, axis=0).astype(np.float64)
        spreads = self.fitted["spreads"].take(held)
        certainty = (loadings.T / spreads) @ loadings + np.eye(loadings.shape[1])
        pulls = surprises / spreads
        taste = np.linalg.solve(certainty, pulls @ loadings)
        misfit = pulls @ (surprises - loadings @ taste)
        scatter = (NOISE_BELIEF + misfit) / (NOISE_BELIEF + len(held))
        return Person(traits, pulls, loadings, certainty, taste, scatter)


def averaged(draws: Iterable["Draw"], width: int) -> tuple[np.ndarray, ...]:
    """The mean of the draws' means, their covariance as loadings and spreads, and the doubts.

    Factors turn and swap from draw to draw, so they cannot be averaged; their products can.
    """
    count, noise = 0, 0.0
    means: np.ndarray = np.zeros((), np.float32)
    squares = energies = means
    pending: list[np.ndarray] = []
    for draw in draws:
        count, noise, means = count + 1, noise + draw.noise, means + draw.means
        squares = squares + draw.means[:, 0] ** 2
        energies = energies + np.vecdot(draw.loadings, draw.loadings)
        pending.append(draw.loadings)
        if sum(part.shape[1] for part in pending) >= 4 * width:
            pending = [_leading(pending, 2 * width)]
    means, loadings = means / count, _leading(pending, width) / count**0.5
    spreads = noise / count + (energies / count - np.vecdot(loadings, loadings)).clip(min=0)
    return means, loadings, spreads, (squares / count - means[:, 0] ** 2).clip(min=0)


def _leading(parts: list[np.ndarray], width: int) -> np.ndarray:
    """The `width` columns L for which L Lᵀ is nearest to the sum of each part's P Pᵀ."""
    joined = np.hstack(parts)
    return joined @ np.ascontiguousarray(np.linalg.eigh(joined.T @ joined)[1][:, -width:])
