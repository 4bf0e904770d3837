"""`search`: the best rows of a scope for what someone typed."""

from typing import Any, NamedTuple

from recommender.models import Viewer
from recommender.search import alike, statements
from recommender.search.index import Scope
from recommender.search.statements import Rows
from recommender.search.terms import Grade, graded

# A search ends here, however far someone pages.
MAX_RESULTS = 1000
# How much further than expected a walk may go before the index takes over.
PATIENCE = 3


class Like(NamedTuple):
    """Asks for rows that resemble this one: any distinctive word counts, rather than all."""

    title: str
    text: str = ""


class Hit(NamedTuple):
    id: int
    grade: Grade


def search(
    scope: Scope, viewer: Viewer, wanted: str | Like, limit: int, **values: Any
) -> list[Hit]:
    """The best `limit` rows that hold every word of `wanted`, the last perhaps only as a start.

    They come by grade, and within a grade in the scope's order. Rows outside the scope have no
    effect on the answer. `values` are passed on to the scope's `rows`.
    """
    rows, limit = Rows(scope, viewer, values), min(limit, MAX_RESULTS)
    if isinstance(wanted, str):
        return _matching(rows, wanted, limit)
    hits = {hit.id: hit for hit in _matching(rows, wanted.title, limit) if hit.grade > Grade.TEXT}
    for pk in alike.resembling(rows, *wanted, limit):
        hits.setdefault(pk, Hit(pk, Grade.TEXT))
    return list(hits.values())[:limit]


def _matching(rows: Rows, text: str, limit: int) -> list[Hit]:
    """Two queries. Where matches abound, a walk down the scope's order finds the best soonest."""
    matches = graded(text)
    if not rows.index.title:
        matches = {grade: match for grade, match in matches.items() if grade == Grade.TEXT}
    elif not rows.index.text:
        matches.pop(Grade.TEXT, None)
    if not matches or limit < 1:
        return []
    many, counts = rows.gauge(matches.values(), limit)
    steps = []
    for (grade, match), count in zip(matches.items(), counts, strict=True):
        walk = PATIENCE * many if count == many and not rows.narrow else 0
        if walk:
            steps.append((grade, rows.walked(match, walk)))
        if count:
            steps.append((grade, rows.sorted(match, walk)))
    found = statements.in_turn([sql for _grade, sql in steps], limit) if steps else []
    return [Hit(pk, steps[step][0]) for pk, step in found]
