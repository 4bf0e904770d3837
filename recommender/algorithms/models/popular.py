"""What most people hold, or rate best."""

import numpy as np

from .base import NO_EVIDENCE, Because, Histories, Model, Predicted
from .inputs import Matrix, Side


class Popular(Model):
    """An item's number of people; or, of its n ratings, (Σ r + damping · mean) / (n + damping)."""

    predicts = True

    def __init__(self, damping: float = 5.0) -> None:
        self.damping = damping

    def _fit(self, matrix: Matrix, side: Side) -> None:
        counts = np.bincount(matrix.indices, minlength=self.item_count)
        self.fitted = {"counts": counts, "scores": counts.astype(np.float32)}
        if self.scale is None:
            return
        low, high = self.scale
        ratings = matrix.data.astype(np.float64)
        mean = ratings.mean() if len(ratings) else (low + high) / 2
        # One rating's worth of a uniform spread keeps unanimous ratings from claiming certainty.
        variance = (((ratings - mean) ** 2).sum() + (high - low) ** 2 / 12) / (len(ratings) + 1)
        weights = np.maximum(counts + self.damping, 1e-9)
        means = mean + np.bincount(matrix.indices, ratings - mean, self.item_count) / weights
        errors = np.bincount(matrix.indices, (ratings - means[matrix.indices]) ** 2, len(means))
        variances = np.where(counts, (errors + self.damping * variance) / weights, variance)
        self.fitted["scores"] = means.astype(np.float32)
        # The last element is for item -1.
        self.fitted["means"] = np.append(means, mean)
        self.fitted["deviations"] = np.sqrt(np.append(variances, variance))

    def _score(self, histories: Histories) -> np.ndarray:
        return self.fitted["scores"][None].repeat(histories.matrix.shape[0], axis=0)

    def _explain(self, history: Histories, items: np.ndarray) -> list[Because]:
        return [Because("popular") if n else NO_EVIDENCE for n in self.fitted["counts"][items]]

    def _predict(self, histories: Histories, rows: np.ndarray, items: np.ndarray) -> Predicted:
        return Predicted(self.fitted["means"][items], self.fitted["deviations"][items])
