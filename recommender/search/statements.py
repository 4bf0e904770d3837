"""The SQL of a search. A scope's queryset is compiled once, and set among the index's lookups."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from django.db import connection
from django.db.models.expressions import RawSQL

from recommender.models import Viewer
from recommender.search.index import Index, Scope
from recommender.search.terms import Match
from recommender.search.upkeep import dialect
from recommender.sql.statements import Slot, bind


class Sql(NamedTuple):
    text: str
    parameters: Sequence[Any]

    def limited(self, limit: int) -> "Sql":
        return Sql(f"{self.text} LIMIT %s", [*self.parameters, limit])


class Rows:
    """The ids that one viewer may find in a scope. Each method gives them in the scope's order."""

    def __init__(self, scope: Scope, viewer: Viewer, values: Mapping[str, Any]) -> None:
        self.index, self.dialect = scope.index, dialect()
        self._shape = (scope, viewer.is_staff, tuple(values))
        self._values = {**values, "_person": viewer.person_id}

    def every(self) -> Sql:
        return self._compiled(None)

    def looked_up(self, match: Match) -> Sql:
        """Those that match, by way of the index. It costs as much as there are matches."""
        return self._compiled(self.dialect.lookup(self.index), self.dialect.expression(match))

    def walked(self, match: Match, length: int) -> Sql:
        """Those of the first `length` that match. It costs only as far as it is read."""
        holds = self.dialect.holds("words")
        test = " AND ".join(f"({' OR '.join([holds] * len(group))})" for group in match)
        needles = [f" {text}{' ' * (not prefix)}" for group in match for text, prefix in group]
        first = self.every().limited(length)
        return Sql(
            f"SELECT pk FROM ({first.text}) AS walk WHERE (SELECT {test} "
            f"FROM {self.dialect.stored(self.index)} AS kept WHERE kept.id = walk.pk)",
            [*first.parameters, *needles],
        )

    def _compiled(self, among: str | None, match: str = "") -> Sql:
        text, parameters = _compile(*self._shape, among)
        return Sql(text, bind(parameters, {**self._values, "_match": match}))


@lru_cache(maxsize=256)
def _compile(scope: Scope, is_staff: bool, names: tuple[str, ...], among: str | None) -> Any:
    person: Any = Slot("_person")
    rows = scope.rows(Viewer(person, is_staff), **{name: Slot(name) for name in names})
    if among:
        rows = rows.filter(pk__in=RawSQL(among, [Slot("_match")]))
    return rows.values_list("pk").query.sql_with_params()


def gauge(index: Index, matches: Iterable[Match], wanted: int) -> tuple[int, list[int]]:
    """How many matches are too many to sort, and how many each has, counting no further.

    Sorting m matches of n rows costs m steps, and walking to the `wanted` best costs wanted·n/m.
    """
    sql = dialect()
    expressions = [sql.expression(match) for match in matches]
    count = f"(SELECT COUNT(*) FROM ({sql.lookup(index)} LIMIT (SELECT n FROM many)) AS m)"
    size = f"COALESCE((SELECT MAX(id) FROM {sql.stored(index)} AS kept), 0)"
    ((many, *counts),) = run(
        Sql(
            f"WITH many (n) AS (SELECT CAST(SQRT({size} * %s) AS INTEGER) + %s) "
            f"SELECT (SELECT n FROM many), {', '.join([count] * len(expressions))}",
            [wanted, wanted, *expressions],
        )
    )
    return many, counts


def in_turn(steps: Sequence[Sql], limit: int) -> list[tuple[int, int]]:
    """The first `limit` distinct ids of the steps, each with its step's number.

    A step runs only if those before it fall short.
    """
    limited = [step.limited(limit) for step in steps]
    tables = (f"s{n} AS MATERIALIZED ({step.text})" for n, step in enumerate(limited))
    selects = (
        f"SELECT pk, {n} FROM s{n} WHERE TRUE"
        + "".join(f" AND pk NOT IN (SELECT pk FROM s{earlier})" for earlier in range(n))
        for n in range(len(steps))
    )
    text = f"WITH {', '.join(tables)} {' UNION ALL '.join(selects)}"
    return run(Sql(text, [p for step in limited for p in step.parameters]).limited(limit))


def each(steps: Sequence[Sql]) -> list[list[int]]:
    """The ids of every step, in one query."""
    selects = (f"SELECT pk, {n} FROM ({step.text}) AS s{n}" for n, step in enumerate(steps))
    found: list[list[int]] = [[] for _step in steps]
    for pk, n in run(Sql(" UNION ALL ".join(selects), [p for s in steps for p in s.parameters])):
        found[n].append(pk)
    return found


def run(sql: Sql) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(*sql)
        return cursor.fetchall()
