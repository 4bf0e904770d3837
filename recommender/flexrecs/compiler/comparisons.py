"""The comparisons as SQL, and how people, or items, are scored by them."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from recommender.flexrecs.compiler import entries, privacy
from recommender.flexrecs.compiler.entries import ENTRY, leader, look_up
from recommender.flexrecs.compiler.relational import matching
from recommender.flexrecs.compiler.scope import Scope
from recommender.flexrecs.compiler.statement import real, union
from recommender.flexrecs.compiler.tables import SIMILARITY, Extended, Table
from recommender.flexrecs.language import Recommend, WorkflowError
from recommender.flexrecs.relations import PERSON

# Neighbours are sought in this many rows for each that is then compared in full.
DRAWN_PER_CANDIDATE = 8


class Comparison(NamedTuple):
    """A formula of `n` shared entries, `sums` over them, and the totals of x and of y.

    `tx.n` counts entries and `tx.q` sums their squares. `tx.f` scales up what a sample found.
    """

    formula: str
    sums: tuple[str, ...] = ()
    totals: bool = False


_SUMS = {"sx": "x", "sy": "v", "sxx": "x * x", "syy": "v * v", "sxy": "x * v"}
_SUMS["sdd"] = "(x - v) * (x - v)"
_X, _Y = "(s.n * sxx - sx * sx)", "(s.n * syy - sy * sy)"
_SHARED = "{least}(s.n * tx.f, ty.n)"
COMPARISONS = {
    "jaccard": Comparison(f"{_SHARED} / (tx.n + ty.n - {_SHARED})", totals=True),
    "cosine": Comparison(
        "CASE WHEN tx.q * ty.q > 0 THEN {least}(sxy * tx.f / SQRT(tx.q * ty.q), 1) END",
        ("sxy",),
        totals=True,
    ),
    "pearson": Comparison(
        # Rounding can leave a constant with a variance that is not quite 0.
        f"CASE WHEN {_X} > 1e-12 * s.n * sxx AND {_Y} > 1e-12 * s.n * syy"
        f" THEN (s.n * sxy - sx * sy) / SQRT({_X} * {_Y}) END",
        ("sx", "sy", "sxx", "syy", "sxy"),
    ),
    "inverse-euclidean": Comparison("1 / (1 + SQRT(sdd))", ("sdd",)),
    "conditional": Comparison("s.n * tx.f / tx.n"),
}
_TOTALS = f"SELECT o, {real('COUNT(*)')}, SUM(v * v)"


def of_people(scope: Scope, step: Recommend, name: str, them: Extended, me: Extended) -> Table:
    """Each person's likeness to the asker."""
    if them.base is None or me.base is not None:
        raise WorkflowError(_("People are compared against `me`, extended."))
    sql, shared, comparison = scope.sql, scope.shared, COMPARISONS[name]
    mine = entries.own(scope, me)
    candidates = _candidates(scope, them, them.base, mine, step.sample)
    needed = shared.listed("b.item") if comparison.totals else f"+b.item IN (SELECT k FROM {mine})"
    theirs = sql.table(ENTRY, look_up(scope, them, candidates, "person", needed))
    pairs = f"SELECT t.o, t.k, t.v, m.o, m.v FROM {theirs} t JOIN {mine} m ON m.k = t.k"
    scored = _scored(
        scope,
        step,
        comparison,
        _sums(scope, comparison, pairs, step.least),
        f"{_TOTALS}, 1 FROM {mine} GROUP BY o",
        f"{_TOTALS} FROM {theirs} GROUP BY o",
        step.shrink,
    )
    tables = [*them.tables, *me.tables]
    if shared.guarded(*tables) and scope.argument(step.top).free:
        raise WorkflowError(_("For people, `top` is a fixed number or a choice."))
    best = f" ORDER BY score DESC, o DESC{limit(scope, step)}"
    return Table(
        (sql.table("person, score", f"SELECT o, score FROM {scored}{best}"),),
        {"person": PERSON, "score": SIMILARITY},
        secret=any(table.secret for table in them.tables) or not shared.own,
        free=any(table.free for table in tables) or scope.argument(step.top).free,
        small=True,
    )


def _candidates(scope: Scope, them: Extended, group: Table, mine: str, size: int) -> str:
    """Those of the group who share most of the asker's rarest items, and then any others."""
    sql, items = scope.sql, scope.shared.read["items"].sql
    held = f"i.{sql.column('size')}"
    spent = f"SUM({sql.clamp(held, 10, size)}) OVER (ORDER BY {held}, m.k)"
    rarest = sql.table(
        "k",
        f"SELECT k FROM (SELECT m.k, {spent} AS spent FROM {mine} m CROSS JOIN {items} i"
        f" WHERE i.item = m.k) r WHERE spent <= {size * DRAWN_PER_CANDIDATE}",
    )
    drawn = []
    for branch in them.entries.branches:
        edge = f"SELECT person FROM {branch} WHERE item = k ORDER BY person DESC LIMIT 1"
        edges = sql.table("k, edge", f"SELECT k, COALESCE(({edge} OFFSET {size}), 0) FROM {rarest}")
        drawn.append(
            f"SELECT b.person FROM {edges} d CROSS JOIN {branch} b"
            " WHERE b.item = d.k AND b.person > d.edge"
        )
    drawn.append(f"SELECT id FROM {entries.sampled(scope, group, size)}")
    counted = sql.table(
        "person, n", f"SELECT person, COUNT(*) FROM ({union(drawn)}) p GROUP BY person"
    )
    return leader(
        scope,
        f"SELECT person, 0, 1 FROM {counted} b WHERE {scope.shared.others('person')}"
        f" AND {matching(scope, group, ['person'])} ORDER BY n DESC, person DESC LIMIT {size}",
    )


def of_items(scope: Scope, step: Recommend, name: str, them: Extended, these: Extended) -> str:
    """A table of (o, xo, n, score): each item of `them` against each other one of `these`."""
    assert them.base
    assert these.base
    sql, shared, comparison = scope.sql, scope.shared, COMPARISONS[name]
    guarded, personal = shared.guarded(them.entries, these.entries), these.entries.personal
    subjects = leader(scope, f"SELECT DISTINCT item, 0, 1 FROM {these.base.sql}")
    whole = sql.table(ENTRY, look_up(scope, these, subjects, "item"))
    part = f"SELECT k, o, v FROM {whole}"
    if personal:
        newest = f"SELECT DISTINCT k FROM {whole} ORDER BY k DESC LIMIT 1 OFFSET {step.sample}"
        part += f" WHERE k > COALESCE(({newest}), 0)"
    part = leader(scope, part)
    others = [shared.others("b.person")] if guarded else []
    pairs = look_up(scope, them, part, them.key, "b.item <> d.xo", *others)
    least = max(step.least, shared.domain.min_raters if guarded else 1)
    sums = _sums(scope, comparison, pairs, least)
    if personal:
        shared.groups.append(sums)
    of_x = f"{_TOTALS}, {real('COUNT(*)')} / NULLIF((SELECT COUNT(*) FROM {part} WHERE xo = o), 0)"
    if them.entries.sized and not them.value:
        size = real(f"{sql.greatest}(i.{sql.column('size')}, MAX(s.n))")
        of_y = (
            f"SELECT s.o, {size}, {size} FROM {sums} s CROSS JOIN {shared.read['items'].sql} i"
            f" WHERE i.item = s.o GROUP BY s.o, i.{sql.column('size')}"
        )
    else:
        found = leader(scope, f"SELECT DISTINCT o, 0, 1 FROM {sums}")
        of_y = f"{_TOTALS} FROM {sql.view(ENTRY, look_up(scope, them, found, 'item'))} GROUP BY o"
    shrink = max(step.shrink, privacy.SHRINK if guarded else 0)
    scored = _scored(scope, step, comparison, sums, f"{of_x} FROM {whole} GROUP BY o", of_y, shrink)
    if not guarded:
        return scored
    coarse = privacy.rounded("score", "0.1" if them.value or these.value else "0.01")
    return sql.view("o, xo, n, score", f"SELECT o, xo, n, {coarse} FROM {scored}")


def _sums(scope: Scope, comparison: Comparison, pairs: str, least: int) -> str:
    sums = "".join(f", SUM({_SUMS[name]})" for name in comparison.sums)
    return scope.sql.table(
        ", ".join(["o, xo, n", *comparison.sums]),
        f"SELECT o, xo, {real('COUNT(*)')}{sums} FROM {scope.sql.view(ENTRY, pairs)}"
        f" GROUP BY o, xo HAVING COUNT(*) >= {least}",
    )


def _scored(
    scope: Scope,
    step: Recommend,
    comparison: Comparison,
    sums: str,
    of_x: str,
    of_y: str,
    shrink: int,
) -> str:
    sql, source = scope.sql, f"{sums} s"
    if "tx." in comparison.formula:
        source += f" JOIN {sql.table('o, n, q, f', of_x)} tx ON tx.o = s.xo"
    if comparison.totals:
        source += f" JOIN {sql.table('o, n, q', of_y)} ty ON ty.o = s.o"
    score = f"({comparison.formula.format(least=sql.least)}) * s.n / (s.n + {shrink})"
    every = sql.table("o, xo, n, score", f"SELECT s.o, s.xo, s.n, {score} FROM {source}")
    kept = "ABS(score)" if step.negative else "score"
    return sql.view("o, xo, n, score", f"SELECT * FROM {every} WHERE {kept} > 1e-12")


def limit(scope: Scope, step: Recommend) -> str:
    if not step.top:
        return ""
    return f" LIMIT CAST({scope.sql.greatest}(FLOOR({scope.number(step.top)}), 0) AS BIGINT)"
