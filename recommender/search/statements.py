"""The SQL of a search. A scope's queryset is compiled once, and set among the index's lookups."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from django.db import connection
from django.db.models.expressions import RawSQL

from recommender.models import Viewer
from recommender.search.index import Index, Scope
from recommender.search.terms import Grade, Match
from recommender.search.upkeep import dialect
from recommender.sql.statements import Slot, bind

# Matches that need no sort stay the quicker way until there are many more of them.
STREAMING_ADVANTAGE = 25


class Sql(NamedTuple):
    text: str
    parameters: Sequence[Any]

    def limited(self, limit: int) -> "Sql":
        return Sql(f"{self.text} LIMIT %s", [*self.parameters, limit])

    def run(self) -> list[Any]:
        with connection.cursor() as cursor:
            cursor.execute(self.text, self.parameters)
            return cursor.fetchall()


class Rows:
    """Statements for the ids that one viewer may find in a scope."""

    def __init__(self, scope: Scope, viewer: Viewer, values: Mapping[str, Any]) -> None:
        self.index, self.narrow, self._dialect = scope.index, scope.narrow, dialect()
        self._lookup = self._dialect.lookup(self.index)
        self._stored = self._dialect.stored(self.index)
        self._rows, self._order, slots = _compile(scope, viewer.is_staff, tuple(values))
        # FTS5 gives its matches by id, so in that order they need no sort and can stop early.
        self.streams = self._dialect.IN_ID_ORDER and scope.order == ("-id",)
        self._values = bind(slots, {**values, "_person": viewer.person_id})

    def count(self, most: int) -> int:
        some = Sql(self._rows, self._values).limited(most)
        return Sql(f"SELECT COUNT(*) FROM ({some.text}) AS s", some.parameters).run()[0][0]

    def gauge(self, matches: Iterable[Match], wanted: int) -> tuple[int, list[int]]:
        """How many matches are too many to sort, and how many the index has, counting no further.

        Sorting m matches of n rows costs m steps, and walking to the `wanted` best costs
        wanted·n/m. Each match must include those before it. After one that could fill the page,
        the rest are taken to be many.
        """
        expressions = [self._dialect.expression(match) for match in matches]
        size = f"COALESCE((SELECT MAX(id) FROM {self._stored} AS kept), 0)"
        count = f"(SELECT COUNT(*) FROM ({self._lookup} LIMIT (SELECT many FROM g0)) AS m)"
        tables = [f"g0 (many, n) AS (SELECT CAST(SQRT({size} * %s) AS INTEGER) + %s, 0)"] + [
            f"g{i + 1} (many, n) AS MATERIALIZED "
            f"(SELECT many, CASE WHEN n >= %s THEN many ELSE {count} END FROM g{i})"
            for i in range(len(expressions))
        ]
        counts = ", ".join(f"(SELECT n FROM g{i + 1})" for i in range(len(expressions)))
        weight = wanted * (STREAMING_ADVANTAGE if self.streams else 1)
        parameters = [weight, wanted, *(p for e in expressions for p in (2 * wanted, e))]
        sql = Sql(f"WITH {', '.join(tables)} SELECT many, {counts} FROM g0", parameters)
        ((many, *found),) = sql.run()
        return many, found

    def matching(self, match: Match) -> Sql:
        """In no order. CROSS JOIN makes SQLite start from the matches, whatever it would guess."""
        return Sql(
            f"SELECT pk FROM ({self._lookup}) AS m CROSS JOIN ({self._rows}) AS r WHERE pk = m.id",
            [self._dialect.expression(match), *self._values],
        )

    def sorted(self, match: Match, walked: int = 0) -> Sql:
        """It costs as much as there are matches, or nothing if a walk has seen the whole scope."""
        text, parameters = self.matching(match)
        if walked:
            text += f" AND EXISTS ({self._rows} LIMIT 1 OFFSET %s)"
            parameters = [*parameters, *self._values, walked]
        return Sql(f"{text} ORDER BY {'m.id DESC' if self.streams else self._order}", parameters)

    def read(self, match: Match, limit: int) -> list[tuple[str, str]]:
        """The title and the stored terms of each of the first matches."""
        first = self.sorted(match).limited(limit)
        return Sql(
            f"SELECT {self.index.joined('own', self.index.title)}, words FROM ({first.text}) AS f "
            f"CROSS JOIN {self.index.source} AS own CROSS JOIN {self._stored} AS kept "
            "WHERE own.id = f.pk AND kept.id = f.pk",
            first.parameters,
        ).run()

    def walked(self, match: Match, length: int) -> Sql:
        """The matches among the scope's first `length`. It costs only as far as it is read."""
        holds = self._dialect.holds("words")
        test = " AND ".join(f"({' OR '.join([holds] * len(group))})" for group in match)
        needles = [term.needle for group in match for term in group]
        return Sql(
            f"SELECT pk FROM ({self._rows} ORDER BY {self._order} LIMIT %s) AS r "
            f"WHERE (SELECT {test} FROM {self._stored} AS kept WHERE kept.id = r.pk)",
            [*self._values, length, *needles],
        )


@lru_cache(maxsize=256)
def _compile(scope: Scope, is_staff: bool, names: tuple[str, ...]) -> tuple[str, str, Any]:
    person: Any = Slot("_person")
    rows = scope.rows(Viewer(person, is_staff), **{name: Slot(name) for name in names})
    # Named in SQL, because Django would sort by a child table's copy of the id, which no index has.
    keys = {
        f"key{i}": RawSQL(f'"{scope.index.source}"."{name.lstrip("-")}"', [])
        for i, name in enumerate(scope.order)
    }
    order = (f"key{i}{' DESC' * name.startswith('-')}" for i, name in enumerate(scope.order))
    text, slots = rows.order_by().values("pk", **keys).query.sql_with_params()
    return text, ", ".join(order), slots


def lacking(indexes: Sequence[Index], matches: Mapping[Grade, Match]) -> set[str]:
    """The names of those in which no row has any of the grades, in one query."""
    if not (indexes and matches):
        return set()
    words, ((name,),) = dialect(), matches[Grade.NAME]
    # Whole words are tried first, since a common start takes long to look up.
    tries = matches[Grade.TITLE], [[name, *group] for group in matches[Grade.TEXT]]
    # Told that one row will do, PostgreSQL would leave the index aside and read the table.
    ones = (f"(SELECT 1 FROM ({words.lookup(each)} LIMIT (SELECT 1)) AS m)" for each in indexes)
    tests = ", ".join(f"COALESCE({one}, {one})" for one in ones)
    (held,) = Sql(f"SELECT {tests}", [*map(words.expression, tries)] * len(indexes)).run()
    return {index.name for index, holds in zip(indexes, held, strict=True) if not holds}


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
    return Sql(text, [p for step in limited for p in step.parameters]).limited(limit).run()


def each(steps: Sequence[Sql]) -> list[list[int]]:
    """The ids of every step, in one query."""
    selects = (f"SELECT pk, {n} FROM ({step.text}) AS s{n}" for n, step in enumerate(steps))
    found: list[list[int]] = [[] for _step in steps]
    for pk, n in Sql(" UNION ALL ".join(selects), [p for s in steps for p in s.parameters]).run():
        found[n].append(pk)
    return found
