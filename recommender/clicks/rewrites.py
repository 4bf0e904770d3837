"""Other queries to try. Each is checked against the live tables, so only cleared ones come."""

from typing import Any, NamedTuple

import numpy as np
from django.db.models import QuerySet

from recommender.builds.store import Published
from recommender.clicks.lexicon import SortedTexts, nearest
from recommender.clicks.part import clicks_part
from recommender.clicks.queries import normal
from recommender.models import Domain, SearchQuery
from recommender.sql import Among, compiled


class Rewrite(NamedTuple):
    query: str
    score: float


class Near(NamedTuple):
    """A query of the graph that is, or is like, what was typed."""

    position: int
    query: str
    score: float


class Surroundings(NamedTuple):
    """What the graph knows about a typed text."""

    typed: str = ""
    part: Published | None = None
    # Best first: the query itself or its stand-in, and then that one's rewrites.
    near: tuple[Near, ...] = ()

    @property
    def rewrites(self) -> list[Rewrite]:
        return [Rewrite(*near[1:]) for near in self.near if near.query != self.typed]


def rewrites_of(domain: Domain, text: str, limit: int) -> list[Rewrite]:
    """Best first. A query that the graph lacks gets the nearest by words, and then its rewrites."""
    return surroundings(domain, text).rewrites[:limit]


def surroundings(domain: Domain, text: str) -> Surroundings:
    typed = normal(text)
    if not (part := clicks_part(domain.key) if typed else None):
        return Surroundings()
    arrays, texts = part.arrays, SortedTexts(part.arrays, "texts")
    own = texts.find(typed)
    if not (found := nearest(arrays, typed) if own is None else (own, 1.0)):
        return Surroundings()
    start, closeness = found
    similar = zip(arrays["rewrites"][start].tolist(), arrays["scores"][start].tolist(), strict=True)
    scores = {start: 1.0} | {position: score for position, score in similar if position >= 0}
    cleared = _still_cleared(domain, part, list(scores))
    if start not in cleared:
        return Surroundings()
    near = (Near(at, texts[at], round(closeness * scores[at], 6)) for at in cleared)
    return Surroundings(typed, part, tuple(near))


def completions(domain: Domain, prefix: str, limit: int) -> list[str]:
    """The queries that go on from `prefix`, the most clicked first."""
    typed = normal(prefix)
    if not (part := clicks_part(domain.key) if typed else None):
        return []
    texts = SortedTexts(part.arrays, "texts")
    start, stop = texts.starting(typed + " " * prefix[-1].isspace())
    best = start + np.argsort(-part.arrays["popularity"][start:stop], kind="stable")[: 2 * limit]
    longer = [position for position in best.tolist() if texts[position] != typed]
    return [texts[position] for position in _still_cleared(domain, part, longer)[:limit]]


def _still_cleared(domain: Domain, part: Published, positions: list[int]) -> list[int]:
    ids = part.arrays["queries"][positions].tolist()
    cleared = {pk for (pk,) in _cleared(domain, ids=ids)} if ids else set()
    return [position for position, pk in zip(positions, ids, strict=True) if pk in cleared]


@compiled
def _cleared(domain: Domain, *, ids: list[int]) -> QuerySet[Any, Any]:
    return SearchQuery.objects.filter(pk__in=Among(ids)).cleared(domain).values_list("pk")
