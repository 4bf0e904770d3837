"""The comparisons, as SQL over the entries that two rows share: `x` of one and `v` of the other."""

from typing import NamedTuple

from recommender.flexrecs.compiler.entries import ENTRY
from recommender.flexrecs.compiler.scope import Scope
from recommender.flexrecs.compiler.statement import real
from recommender.flexrecs.language import Recommend


class Comparison(NamedTuple):
    """A formula of `n` shared entries and `sums` over them.

    `xn` and `yn` count all of a row's entries, and `xq` and `yq` sum their squares. `f` scales up
    what was found in a sample.
    """

    formula: str
    sums: tuple[str, ...] = ()

    @property
    def needs_x(self) -> bool:
        return "xn" in self.formula or "xq" in self.formula

    @property
    def needs_y(self) -> bool:
        return "yn" in self.formula or "yq" in self.formula


_SUMS = {"sx": "x", "sy": "v", "sxx": "x * x", "syy": "v * v", "sxy": "x * v"}
_SUMS["sdd"] = "(x - v) * (x - v)"
_X, _Y = "(n * sxx - sx * sx)", "(n * syy - sy * sy)"
_SHARED = "{least}(n * f, yn)"
COMPARISONS = {
    "jaccard": Comparison(f"{_SHARED} / (xn + yn - {_SHARED})"),
    "cosine": Comparison(
        "CASE WHEN xq * yq > 0 THEN {least}(sxy * f / SQRT(xq * yq), 1) END", ("sxy",)
    ),
    "pearson": Comparison(
        # Rounding can leave a constant with a variance that is not quite 0.
        f"CASE WHEN {_X} > 1e-12 * n * sxx AND {_Y} > 1e-12 * n * syy"
        f" THEN (n * sxy - sx * sy) / SQRT({_X} * {_Y}) END",
        ("sx", "sy", "sxx", "syy", "sxy"),
    ),
    "inverse-euclidean": Comparison("1 / (1 + SQRT(sdd))", ("sdd",)),
    "conditional": Comparison("n * f / xn"),
}
TOTALS = f"{real('COUNT(*)')}, SUM(v * v)"


def summed(scope: Scope, comparison: Comparison, pairs: str, least: int, totals: bool) -> str:
    """For each `o` and `xo`. With `totals`, `pairs` has all of o's entries, and x where shared."""
    names = ["o, xo, n", *comparison.sums, *["yn, yq"] * totals]
    cells = [real("COUNT(x)"), *(f"SUM({_SUMS[name]})" for name in comparison.sums)]
    return scope.sql.table(
        ", ".join(names),
        f"SELECT o, xo, {', '.join(cells + [TOTALS] * totals)} FROM {scope.sql.view(ENTRY, pairs)}"
        f" GROUP BY o, xo HAVING COUNT(x) >= {least}",
    )


def scored(scope: Scope, step: Recommend, comparison: Comparison, source: str, shrink: int) -> str:
    """A table of (o, xo, n, score), from a FROM clause that has the formula's columns."""
    sql = scope.sql
    score = f"({comparison.formula.format(least=sql.least)}) * n / (n + {shrink})"
    every = sql.table("o, xo, n, score", f"SELECT o, xo, n, {score} FROM {source}")
    kept = "ABS(score)" if step.negative else "score"
    return sql.view("o, xo, n, score", f"SELECT * FROM {every} WHERE {kept} > 1e-12")


def limit(scope: Scope, step: Recommend) -> str:
    if not step.top:
        return ""
    return f" LIMIT CAST({scope.sql.greatest}(FLOOR({scope.number(step.top)}), 0) AS BIGINT)"
