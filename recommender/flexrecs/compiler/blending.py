"""blend, and the form that ranked rows take on their way out."""

from recommender.flexrecs.compiler.scope import Scope
from recommender.flexrecs.compiler.statement import real, union
from recommender.flexrecs.compiler.tables import SCORED, SQL_TYPES, WHY, Table
from recommender.flexrecs.language import Blend
from recommender.flexrecs.relations import NUMBER

RANKED = {**SCORED, WHY: NUMBER}
NAMES = ", ".join(RANKED)
_REST = "count, value, label, why"
_FLOOR = "{least}(MIN(score) OVER (), 0)"
# What an item's place in one input is worth, up to 1.
_WORTH = {
    "score": f"COALESCE((score - {_FLOOR}) / NULLIF(MAX(score) OVER () - {_FLOOR}, 0), 1)",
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
    return rows if table.unique else _best_of(scope, rows, "score")


def blend(scope: Scope, step: Blend) -> Table:
    worth = _WORTH[scope.word(step.by, _WORTH)].format(least=scope.sql.least)
    selects, free = [], False
    for name, text in step.blend.items():
        table, weight = scope.items(name), scope.number(text)
        free = free or table.free or scope.argument(text).free
        selects.append(
            f"SELECT item, {weight} * ({worth}), {_REST} FROM {ranked(scope, table)}"
            f" WHERE {weight} > 0"
        )
    parts = scope.sql.view(NAMES, union(selects))
    total = _best_of(scope, parts, "SUM(score) OVER (PARTITION BY item)")
    return Table((total,), RANKED, free=free, unique=True, small=True)


def _best_of(scope: Scope, rows: str, score: str) -> str:
    place = "ROW_NUMBER() OVER (PARTITION BY item ORDER BY score DESC, why, label)"
    placed = f"SELECT item, {score} AS total, {_REST}, {place} AS place FROM {rows}"
    return scope.sql.table(NAMES, f"SELECT item, total, {_REST} FROM ({placed}) p WHERE place = 1")
