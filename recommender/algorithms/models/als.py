"""Matrix factorisation of implicit signals, by alternating least squares."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from .. import checks
from .base import NO_EVIDENCE, Because, Histories, Model, Recommended, is_large_batch
from .inputs import Matrix, Side, appeal, with_values


class ALS(Model):
    """Minimises Σ c (p − x·y)² + λ (Σ |x|² + Σ |y|²) over all pairs (Hu, Koren and Volinsky, 2008).

    A signal of strength r has p = 1, and c − 1 proportional to log(1 + r) and `alpha` on average.
    Any other pair has p = 0 and c = 1.
    λ is `regularisation` times the largest singular value that noise of this density would have,
    so one setting suits catalogues of any size.

    Only the items' factors are kept, whitened: Z = YL⁻ᵀ, where LLᵀ = YᵀY + λI. A history with
    rows Zᵤ and extra confidence D = diag(c − 1) then scores Z (I + ZᵤᵀDZᵤ)⁻¹ Zᵤᵀc.
    """

    def __init__(
        self,
        factors: int = 64,
        iterations: int = 15,
        alpha: float = 20.0,
        regularisation: float = 0.6,
        seed: int = 0,
        strengths: bool = True,
    ) -> None:
        self.factors = checks.whole("factors", factors, least=1)
        self.iterations = checks.whole("iterations", iterations, least=1)
        if not (0 < alpha < np.inf and 0 < regularisation < np.inf):
            raise ValueError("alpha and regularisation must be positive numbers.")
        self.alpha, self.regularisation = float(alpha), float(regularisation)
        self.seed = checks.whole("seed", seed, least=0)
        self.strengths = strengths

    def recommend(self, histories: Any, k: int = 10) -> Recommended:
        histories, k = Histories.of(histories, self.item_count), checks.whole("k", k, least=1)
        matrix = histories.matrix
        if not is_large_batch(matrix.shape[0], k):
            return super().recommend(histories, k)
        from ..kernels.least_squares import Rows, best_for

        extra = with_values(matrix, self._extra(matrix.data))
        return Recommended(*best_for(Rows.of(extra), self.fitted["items"], k))

    def _fit(self, matrix: Matrix, side: Side) -> None:
        from ..kernels.least_squares import alternate

        signals = appeal(matrix.data, self.scale, self.strengths)
        mean = signals.mean(dtype=np.float64) if signals.any() else 1
        self.fitted["gain"] = np.array([self.alpha / mean], np.float32)
        self.fitted["items"] = np.zeros((self.item_count, self.factors), np.float32)
        if not signals.any():
            return
        extra = with_values(matrix, self._extra(matrix.data))
        penalty = self.regularisation * _noise_level(extra)
        self.fitted["penalty"] = np.array([penalty])
        start = np.random.default_rng(self.seed).random(self.fitted["items"].shape, np.float32)
        start = (start - 0.5) * (12 * penalty / self.item_count) ** 0.5  # so that YᵀY is near λI
        self.fitted["items"] = alternate(extra, start, penalty, self.iterations)

    def _score(self, histories: Histories) -> np.ndarray:
        matrix, items = histories.matrix, self.fitted["items"]
        tastes = np.zeros((matrix.shape[0], self.factors), np.float32)
        for rows, entries in _by_length(matrix.indptr):
            extra = self._extra(matrix.data[entries])
            held = items.take(matrix.indices[entries], axis=0)
            tastes[rows] = _solve(held, extra, _pull(extra)[..., None])[..., 0]
        return tastes @ items.T

    def _explain(self, history: Histories, items: np.ndarray) -> list[Because]:
        """The held item with the largest term of the paper's sum, zᵢᵀ (I + ZᵤᵀDZᵤ)⁻¹ zⱼ cⱼ."""
        held, factors = history.matrix.indices, self.fitted["items"]
        if not len(held):
            return [NO_EVIDENCE] * len(items)
        extra = self._extra(history.matrix.data)
        terms = factors[items] @ _solve(factors[held], extra) * _pull(extra)
        causes = held[terms.argmax(axis=1)].tolist()
        return [
            Because("item", cause) if helps else NO_EVIDENCE
            for cause, helps in zip(causes, terms.max(axis=1) > 0, strict=True)
        ]

    def _similarity(self, items: np.ndarray) -> np.ndarray:
        """The cosine between the items' factors."""
        factors = self.fitted["items"].take(items, axis=0)
        factors /= np.sqrt(np.vecdot(factors, factors)).clip(min=1e-18)[:, None]
        return factors @ factors.T

    def _extra(self, values: np.ndarray) -> np.ndarray:
        """c − 1, or 0 for no signal."""
        return self.fitted["gain"] * appeal(values, self.scale, self.strengths)


def _noise_level(extra: Matrix) -> float:
    """σ (√rows + √columns), for the matrix of c p without its empty rows and columns."""
    rows = np.count_nonzero(np.diff(extra.indptr))
    columns = np.count_nonzero(np.bincount(extra.indices))
    energy = np.square(_pull(extra.data)).sum(dtype=np.float64)
    return float(np.sqrt(energy / rows) + np.sqrt(energy / columns))


def _pull(extra: np.ndarray) -> np.ndarray:
    """c p."""
    return extra + (extra > 0)


def _by_length(starts: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Rows of equal length, which can be solved as one stack; and where their entries are."""
    lengths = starts[1:] - starts[:-1]
    for length in set(lengths.tolist()) - {0}:
        rows = (lengths == length).nonzero()[0]
        yield rows, starts[rows, None] + np.arange(length)


def _solve(held: np.ndarray, extra: np.ndarray, pull: np.ndarray | None = None) -> np.ndarray:
    """(I + ZᵤᵀDZᵤ)⁻¹ Zᵤᵀ pull, or the equal Zᵤᵀ (I + DZᵤZᵤᵀ)⁻¹ pull when that system is smaller.

    Without `pull`, the matrix that would multiply it: a column per held item.
    """
    count, factors = held.shape[-2:]
    weighted, identity = held * extra[..., None], np.eye(min(count, factors), dtype=np.float32)
    if count <= factors:
        system = identity + weighted @ held.mT
        return held.mT @ np.linalg.solve(system, identity if pull is None else pull)
    system = identity + held.mT @ weighted
    return np.linalg.solve(system, held.mT if pull is None else held.mT @ pull)
