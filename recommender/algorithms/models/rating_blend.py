"""The blend that `auto` predicts ratings with."""

from collections.abc import Mapping

import numpy as np

from .base import NO_EVIDENCE, Because, Histories, Predicted
from .blend import Blend
from .calibration import Calibration


class RatingBlend(Blend):
    """The weighted mean of the members' predictions, with a calibrated deviation.

    Four ratings in five fall within 1.28 deviations. `score` is the prediction before clipping.
    """

    predicts = True

    def _score(self, histories: Histories) -> np.ndarray:
        return np.sum(self._shares(histories), axis=0)

    def _predict(self, histories: Histories, rows: np.ndarray, items: np.ndarray) -> Predicted:
        found = {name: self.members[name].predict(histories, rows, items) for name in self._weights}
        return Calibration(**self.tuning["calibration"]).applied(mixed(found, self._weights))

    def _explain(self, history: Histories, items: np.ndarray) -> list[Because]:
        """From the member that does most to put the item above the others, if it has a reason."""
        reasons = [self.members[name]._explain(history, items) for name in self._weights]
        if len(reasons) == 1:
            return reasons[0]
        leads = np.array([share[0, items] - share.mean() for share in self._shares(history)])
        leads[np.array([[why == NO_EVIDENCE for why in member] for member in reasons])] = -np.inf
        return [reasons[member][at] for at, member in enumerate(leads.argmax(axis=0))]

    def _similarity(self, items: np.ndarray) -> np.ndarray:
        return np.max([member._similarity(items) for member in self.members.values()], axis=0)

    def _shares(self, histories: Histories) -> list[np.ndarray]:
        return [self.members[name]._score(histories) * w for name, w in self._weights.items()]


def mixed(found: Mapping[str, Predicted], weights: Mapping[str, float]) -> Predicted:
    return Predicted(*np.sum([np.array(found[name]) * w for name, w in weights.items()], axis=0))
