"""A mixed-integer linear program, built up row by row."""

from collections.abc import Mapping
from math import inf
from typing import NamedTuple


class Solution(NamedTuple):
    # A value for each variable, or None if no solution was found.
    values: list[float] | None
    # False if time ran out: then there may be a better solution, or one at all.
    proven: bool


class Model:
    def __init__(self) -> None:
        self.costs: list[float] = []
        self.lower: list[float] = []
        self.upper: list[float] = []
        self.whole: list[bool] = []
        self.rows: list[tuple[Mapping[int, float], float, float]] = []

    def variable(
        self, cost: float = 0, least: float = 0, most: float = 1, whole: bool = True
    ) -> int:
        """The number of a new variable, which by default is 0 or 1."""
        self.costs.append(cost)
        self.lower.append(least)
        self.upper.append(most)
        self.whole.append(whole)
        return len(self.costs) - 1

    def require(self, terms: Mapping[int, float], least: float = -inf, most: float = inf) -> None:
        """least ≤ Σ coefficient × variable ≤ most"""
        self.rows.append((terms, least, most))

    def solve(self, seconds: float, gap: float = 0) -> Solution:
        """At the least cost, or within the share `gap` of it."""
        # SciPy's solver is slow to import, and most requests do without it.
        from scipy.optimize import Bounds, LinearConstraint, milp
        from scipy.sparse import csr_array

        columns: list[int] = []
        coefficients: list[float] = []
        starts = [0]
        for terms, _least, _most in self.rows:
            columns += terms
            coefficients += terms.values()
            starts.append(len(columns))
        matrix = csr_array(
            (coefficients, columns, starts), (len(self.rows), len(self.costs)), float
        )
        result = milp(
            self.costs,
            integrality=self.whole,
            bounds=Bounds(self.lower, self.upper),
            constraints=LinearConstraint(
                matrix, [r[1] for r in self.rows], [r[2] for r in self.rows]
            ),
            options={"time_limit": seconds, "mip_rel_gap": gap},
        )
        return Solution(None if result.x is None else result.x.tolist(), result.status in (0, 2))
