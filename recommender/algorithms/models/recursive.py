"""Recursive prediction (Zhang and Pu, 2007)."""

import numpy as np

from .. import checks
from .baseline import Centre
from .tables import Row, strongest
from .user_knn import UserKNN, Votes


class Recursive(UserKNN):
    """User-based prediction in which the `close` nearest also vote on what they have not rated.

    Such a vote is the neighbour's own predicted rating, from their own neighbours, at the weight
    `trust` · w. It rests on `min_people` people or more, or it is not cast.
    """

    def __init__(
        self,
        neighbours: int = 150,
        shrinkage: float = 25.0,
        min_people: int = 2,
        centre: Centre = "baseline",
        damping: float = 1.0,
        disagreement: bool = True,
        close: int = 10,
        trust: float = 0.5,
    ) -> None:
        super().__init__(neighbours, shrinkage, min_people, centre, damping, disagreement)
        self.close = checks.whole("close", close, least=1)
        self.trust = checks.amount("trust", trust)

    def _lifts(self, history: Row) -> np.ndarray:
        near = self._nearest(history)
        direct = self._votes(near)
        sums, evidence = direct.sums.astype(float), direct.evidence.astype(float)
        voters = direct.voters
        for at in strongest(near.weights * self.trust, self.close):
            theirs, weight = self._history_of(near.people[at]), self.trust * near.weights[at]
            further = self._nearest(theirs, without=near.selves)
            votes = self._votes(further)
            cast = votes.voters >= self.min_people
            cast[theirs[0]] = False
            sums += weight * cast * self._outcome(votes, further)
            evidence += abs(weight) * cast
            # The same person may stand behind several votes, so voters are not added up.
            voters = np.maximum(voters, cast * votes.voters)
        return self._outcome(Votes(sums, evidence, voters), near)

    def _history_of(self, person: int) -> Row:
        span = slice(*self._people.starts[person : person + 2])
        return self._people.columns[span], self._people.weights[span]
