"""Items that stand alike among the links, whether or not any link joins them."""

from typing import Any

import numpy as np

from .. import checks
from ..blas import one_blas_thread
from ..links import DIRECTIONS, LEAST_COSINE, Weighting, decomposed, described, weighted
from .base import NO_EVIDENCE, Because, Histories, Model
from .inputs import Matrix, Side, with_values


class SVD(Model):
    """A ≈ T S Dᵀ, and the cosine between rows of T S^power. A history sums its items' cosines.

    A is `Side.links`. Without those, each person counts as linking to the items that they hold.
    See `links.Weighting` for the other settings.
    """

    def __init__(
        self,
        rank: int = 64,
        power: float = 1.0,
        direction: str = "either",
        idf: float = 1.0,
        own: float = 1.0,
        balanced: bool = True,
    ) -> None:
        if direction not in DIRECTIONS:
            raise ValueError(f"direction must be one of {', '.join(DIRECTIONS)}.")
        if not all(0 <= setting <= 4 for setting in (power, idf, own)):
            raise ValueError("power, idf and own must be from 0 to 4.")
        self.rank, self.power = checks.whole("rank", rank, least=1), power
        self.direction, self.idf, self.own, self.balanced = direction, idf, own, balanced

    def vectors_of(self, links: Any) -> np.ndarray:
        """A unit row for each item, or zeros for one that the links say nothing about."""
        return self._vectors(described(links, self._weighting()))

    def _weighting(self) -> Weighting:
        return Weighting(self.direction, self.idf, self.own, self.balanced)

    def _vectors(self, rows: Any) -> np.ndarray:
        with one_blas_thread():
            return decomposed(rows, self.rank).vectors(self.rank, self.power)

    def _fit(self, matrix: Matrix, side: Side) -> None:
        if side.links is not None:
            self.fitted["vectors"] = self.vectors_of(side.links)
        else:
            held = with_values(matrix, self._leanings(matrix) > 0).copy()
            held.eliminate_zeros()
            self.fitted["vectors"] = self._vectors(weighted(held.T, self._weighting()))

    def _leanings(self, matrix: Matrix) -> np.ndarray:
        """1 for what a person likes, and -1 for what counts against an item."""
        return np.sign(matrix.data - (sum(self.scale) / 2 if self.scale else 0))

    def _score(self, histories: Histories) -> np.ndarray:
        vectors, matrix = self.fitted["vectors"], histories.matrix
        return (with_values(matrix, self._leanings(matrix)) @ vectors) @ vectors.T

    def _explain(self, history: Histories, items: np.ndarray) -> list[Because]:
        vectors = self.fitted["vectors"]
        liked = history.matrix.indices[self._leanings(history.matrix) > 0]
        return [
            Because("item", int(liked[row.argmax()]))
            if row.max(initial=0) > LEAST_COSINE
            else NO_EVIDENCE
            for row in vectors[items] @ vectors[liked].T
        ]

    def _similarity(self, items: np.ndarray) -> np.ndarray:
        vectors = self.fitted["vectors"][items]
        return (vectors @ vectors.T).clip(0, 1)
