"""`search`: the best rows of a scope for what someone typed."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, NamedTuple

from recommender.models import Viewer
from recommender.search import alike, statements
from recommender.search.index import INDEXES, Index, Scope
from recommender.search.statements import Rows
from recommender.search.terms import Grade, Match, graded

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
    # Of the clicks after this search, if that put it first.
    share: float = 0


class _Survey:
    """What the indexes hold for one text, whatever the scope."""

    def __init__(self, text: str, indexes: list[Index]) -> None:
        self.matches = graded(text)
        self.lacking = statements.lacking(indexes, self.matches)
        self.gauges: dict[tuple[str, bool, int], tuple[int, list[int]]] = {}


_surveys: ContextVar[dict[str, _Survey] | None] = ContextVar("surveys", default=None)


@contextmanager
def together() -> Iterator[None]:
    """For many searches of one text: a single query then rules out each index that lacks it."""
    token = _surveys.set({})
    try:
        yield
    finally:
        _surveys.reset(token)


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
    survey = _survey(text)
    matches = _for_index(rows.index, survey.matches)
    if not matches or limit < 1 or rows.index.name in survey.lacking:
        return []
    if (key := (rows.index.name, rows.streams, limit)) not in survey.gauges:
        survey.gauges[key] = rows.gauge(matches.values(), limit)
    many, counts = survey.gauges[key]
    steps = []
    for (grade, match), count in zip(matches.items(), counts, strict=True):
        walk = PATIENCE * many if count == many and not rows.narrow else 0
        if walk:
            steps.append((grade, rows.walked(match, walk)))
        if count:
            steps.append((grade, rows.sorted(match, walk)))
    found = statements.in_turn([sql for _grade, sql in steps], limit) if steps else []
    return [Hit(pk, steps[step][0]) for pk, step in found]


def _survey(text: str) -> _Survey:
    if (surveys := _surveys.get()) is None:
        return _Survey(text, [])
    if text not in surveys:
        surveys[text] = _Survey(text, INDEXES)
    return surveys[text]


def _for_index(index: Index, matches: dict[Grade, Match]) -> dict[Grade, Match]:
    return {
        grade: match
        for grade, match in matches.items()
        if (index.text if grade == Grade.TEXT else index.title)
    }
