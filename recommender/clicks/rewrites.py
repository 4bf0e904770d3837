"""Other queries to try. Each is checked against the live tables, so only cleared ones come."""

from collections.abc import Sequence
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from django.db.models import QuerySet

from recommender.builds.store import Published
from recommender.clicks.lexicon import SortedTexts, nearest
from recommender.clicks.part import clicks_part, opened_after
from recommender.clicks.queries import breaks_off, normal
from recommender.models import Domain, SearchQuery
from recommender.sql import Among, compiled

SHOWN = 5
# Below this score, all that two queries share is a stray click.
FAINT = 0.01
# What an item needs to move up among a query's results, so that one person cannot lift it.
LEAST_CLICKS, LEAST_SHARE = 3, 0.02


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

    typed: str
    part: Published | None = None
    # Best first: the query itself or its stand-in, and then that one's rewrites.
    near: tuple[Near, ...] = ()

    @property
    def rewrites(self) -> list[Rewrite]:
        return [Rewrite(*near[1:]) for near in self.near if near.query != self.typed]


def rewrites_of(domain: Domain, text: str, limit: int) -> list[Rewrite]:
    """Best first. A query that the graph lacks gets the nearest by words, and then its rewrites."""
    return surroundings(domain, text).rewrites[:limit]


def surroundings(domain: Domain, text: str, corrected: str | None = None) -> Surroundings:
    """Those of the corrected spelling, if there is one and the graph lacks the text itself."""
    typed, meant = normal(text), normal(corrected or text)
    if not (part := clicks_part(domain.key) if typed else None):
        return Surroundings(meant)
    arrays, texts = part.arrays, SortedTexts(part.arrays, "texts")
    typed = meant if texts.find(typed) is None else typed
    own = texts.find(typed)
    if not (found := nearest(arrays, typed) if own is None else (own, 1.0)):
        return Surroundings(meant)
    start, closeness = found
    similar = zip(arrays["rewrites"][start].tolist(), arrays["scores"][start].tolist(), strict=True)
    scores = {start: 1.0} | {position: score for position, score in similar if score >= FAINT}
    cleared = _still_cleared(domain, part, list(scores))
    if start not in cleared:
        return Surroundings(meant)
    near = (Near(at, texts[at], round(closeness * scores[at], 6)) for at in cleared)
    return Surroundings(typed, part, tuple(near))


def favourites(domain: Domain, text: str) -> dict[int, float]:
    """The items that many opened after this very query, each with its share, the largest first."""
    if not (part := clicks_part(domain.key)):
        return {}
    at = SortedTexts(part.arrays, "texts").find(normal(text))
    if at is None or not _still_cleared(domain, part, [at]):
        return {}
    items, clicks = opened_after(part, at)
    best = clicks >= max(LEAST_CLICKS, LEAST_SHARE * clicks.sum())
    return dict(zip(items[best].tolist(), (clicks[best] / clicks.sum()).tolist(), strict=True))


def related_searches(arounds: Sequence[Surroundings]) -> list[str]:
    """The best rewrites to offer a reader, who has no use for “phot” after or beside “photo”."""
    rewrites = sorted((each for its in arounds for each in its.rewrites), key=lambda r: -r.score)
    texts = list(dict.fromkeys(rewrite.query for rewrite in rewrites))
    whole = [*texts, *(around.typed for around in arounds)]
    offered = (text for text in texts if not any(breaks_off(text, each) for each in whole))
    return list(islice(offered, SHOWN))


def built_queries(domain: Domain) -> list[str]:
    """The cleared queries of the graph, ascending."""
    if not (part := clicks_part(domain.key)):
        return []
    texts = SortedTexts(part.arrays, "texts")
    return [texts[at] for at in _still_cleared(domain, part, list(range(len(texts))))]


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
