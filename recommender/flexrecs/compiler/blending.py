"""blend, and the form that ranked rows take on their way out."""

from recommender.flexrecs.compiler.scope import Scope
from recommender.flexrecs.compiler.statement import real, union
from recommender.flexrecs.compiler.tables import SCORED, SQL_TYPES, WHY, Table
from recommender.flexrecs.language import Blend
from recommender.flexrecs.relations import NUMBER

RANKED = {**SCORED, WHY: NUMBER}
NAMES = ", ".join(RANKED)
_REST = "count, value, label, why"
# What an item's place in one input is worth, up to 1.
_WORTH = {
    "score": "COALESCE((score - low) / NULLIF(high - low, 0), 1)",
    "rank": f"1 - {real('RANK() OVER (ORDER BY score DESC) - 1')} / COUNT(*) OVER ()",
    "occurrence": "1",
}


def ranked(scope: Scope, table: Table) -> str:
    """A table with all of RANKED's columns, and one row for an item: its best."""
    table.column("score", "number")
    cells = ", ".join(
        f"CAST({name if table.columns.get(name, (None,))[0] == its.type else 'NULL'}"
        f" AS {SQL_TYPES[its.type]})"
        for name, its in RANKED.items()
    )
    rows = scope.sql.view(NAMES, f"SELECT {cells} FROM {table.sql} WHERE score IS NOT NULL")
    return rows if table.unique else _best_of(scope, rows, "MAX")


def blend(scope: Scope, step: Blend) -> Table:
    sql, worth = scope.sql, _WORTH[scope.word(step.by, _WORTH)]
    selects, free = [], False
    for name, text in step.blend.items():
        table, weight = scope.items(name), scope.number(text)
        free = free or table.free or scope.argument(text).free
        rows = ranked(scope, table)
        ends = sql.table("low, high", f"SELECT {sql.least}(MIN(score), 0), MAX(score) FROM {rows}")
        selects.append(
            f"SELECT item, {weight} * ({worth}), {_REST} FROM {ends} CROSS JOIN {rows}"
            f" WHERE {weight} > 0"
        )
    total = _best_of(scope, sql.view(NAMES, union(selects)), "SUM")
    return Table((total,), RANKED, free=free, unique=True, small=True)


def _best_of(scope: Scope, rows: str, total: str) -> str:
    """Each item's `total` of scores, with the rest of its best row."""
    sql = scope.sql
    if sql.sqlite:
        # Its windows are slow, and beside a MAX it takes the other columns from that row.
        best = (
            f"SELECT item, {total}(score) AS total, {_REST}, MAX(score) FROM {rows} GROUP BY item"
        )
    else:
        best = (
            f"SELECT DISTINCT ON (item) item, {total}(score) OVER (PARTITION BY item) AS total,"
            f" {_REST} FROM {rows} ORDER BY item, score DESC, why, label"
        )
    return sql.table(NAMES, f"SELECT item, total, {_REST} FROM ({best}) p")
