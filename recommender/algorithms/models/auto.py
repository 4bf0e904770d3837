"""The default model: a blend that tunes itself."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np

from . import tune
from .base import NO_EVIDENCE, Because, Histories, Model, Predicted
from .inputs import Matrix, Side
from .ranking_blend import RANKING_METRIC, RankingBlend


class Auto(Model):
    """Ranks with `RankingBlend`; or, given a scale, predicts and ranks with `RatingBlend`.

    `fit` tunes first, unless it has a tuning for that kind of data.
    """

    predicts = True
    hides_small_groups = True
    blend: Any

    def __init__(self, tuning: Mapping[str, Any] | None = None) -> None:
        self.tuning = tuning

    @property
    def members(self) -> dict[str, Model]:
        return self.blend.members

    def score_documents(
        self, history: Any, documents: Sequence[tuple[str, str]]
    ) -> tuple[np.ndarray, list[Because]]:
        """One history's scores, as `score` would give them, for items newer than the fit."""
        if self.scale is None:
            return self.blend.score_documents(history, documents)
        mean = self.predict(self._one(history), [0], [-1]).means
        return mean.repeat(len(documents)), [NO_EVIDENCE] * len(documents)

    def arrays(self) -> dict[str, np.ndarray]:
        return self.blend.arrays()

    @classmethod
    def restore(cls, config: Mapping[str, Any], arrays: Mapping[str, np.ndarray]) -> Self:
        model = super().restore(config, arrays)
        model.blend = _blend_for(model.scale).restore(config, arrays)
        return model

    def _fit(self, matrix: Matrix, side: Side) -> None:
        if self.tuning is None or (self.tuning["metric"] == RANKING_METRIC) != (self.scale is None):
            self.tuning = tune(matrix, side)
        self.blend = _blend_for(self.scale)(self.tuning).fit(matrix, side)

    def _score(self, histories: Histories) -> np.ndarray:
        return self.blend._score(histories)

    def _explain(self, history: Histories, items: np.ndarray) -> list[Because]:
        return self.blend._explain(history, items)

    def _predict(self, histories: Histories, rows: np.ndarray, items: np.ndarray) -> Predicted:
        return self.blend._predict(histories, rows, items)

    def _similarity(self, items: np.ndarray) -> np.ndarray:
        return self.blend._similarity(items)


def _blend_for(scale: tuple[float, float] | None) -> Any:
    if scale is None:
        return RankingBlend
    from .rating_blend import RatingBlend

    return RatingBlend
