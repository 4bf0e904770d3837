"""What people have taken up lately."""

import numpy as np

from .base import NO_EVIDENCE, Because, Histories, Model
from .inputs import Matrix, Side, appeal

DAY = 86_400
OLD = 2.0**-20  # the least that a signal counts for


class Trending(Model):
    """Σ 2^(−age / half-life) over an item's signals, with ages counted from the newest of all.

    Signals that are undated or very old still order the items that have no others, by popularity.
    """

    def __init__(self, half_life_days: float = 7.0) -> None:
        if not half_life_days > 0:
            raise ValueError(f"half_life_days must be positive, not {half_life_days!r}.")
        self.half_life_days = half_life_days

    def _fit(self, matrix: Matrix, side: Side) -> None:
        weights = np.zeros(matrix.nnz)
        if side.times is not None and (dated := np.isfinite(side.times)).any():
            times = side.times[dated]
            weights[dated] = np.exp2((times - times.max()) / (self.half_life_days * DAY))
        signals = appeal(matrix.data, self.scale, strengths=False)
        scores, recent = (
            np.bincount(matrix.indices, signals * part, self.item_count)
            for part in (np.maximum(weights, OLD), weights * (weights > OLD))
        )
        self.fitted = {"scores": scores.astype(np.float32), "is_recent": recent > scores / 2}

    def _score(self, histories: Histories) -> np.ndarray:
        return self.fitted["scores"][None].repeat(histories.matrix.shape[0], axis=0)

    def _explain(self, history: Histories, items: np.ndarray) -> list[Because]:
        scores, is_recent = self.fitted["scores"][items], self.fitted["is_recent"][items]
        return [
            Because("trending" if recent else "popular") if score else NO_EVIDENCE
            for score, recent in zip(scores, is_recent, strict=True)
        ]
