"""The `clicks` part: each cleared query's rewrites, and the items that were opened for it."""

from hashlib import sha256

import numpy as np

from recommender.builds.parts import Outcome, Recipe, still_holds
from recommender.builds.published import serving
from recommender.builds.store import Arrays, Published
from recommender.clicks.graph import Graph, read_graph
from recommender.clicks.lexicon import SortedTexts, index_words
from recommender.clicks.queries import breaks_off
from recommender.models import Domain, SearchQuery

MAX_REWRITES = 20
# From this score on, two queries are after the same thing.
ALIKE = 0.2


def clicks_part(catalogue: str) -> Published | None:
    part = serving(catalogue, CLICKS)
    return part if part and part.details["queries"] else None


def opened_after(part: Published, query: int) -> tuple[np.ndarray, np.ndarray]:
    """The items opened after the query at this position, and their clicks. The most come first."""
    row = slice(*part.arrays["opened_starts"][query : query + 2])
    items, clicks = part.arrays["opened"][row], part.arrays["clicks"][row]
    order = np.argsort(-clicks, kind="stable")
    return items[order], clicks[order]


def _fit(domain: Domain, so_far: Published) -> Outcome:
    graph = read_graph(domain)
    details = {"queries": len(graph.texts), "digest": _digest(graph)}
    if not graph.texts:
        return Outcome({}, details)
    # Any join or rating makes every part due, and most leave the graph as it was.
    earlier = clicks_part(domain.key)
    same = earlier and earlier.details["digest"] == details["digest"]
    return Outcome(earlier.arrays if earlier and same else _arrays(graph), details)


def _arrays(graph: Graph) -> Arrays:
    from recommender.algorithms import similar_queries

    clicks = graph.clicks
    # With plain counts, a query's first result would drown out all its others.
    similar = similar_queries(clicks.sqrt(), MAX_REWRITES)
    return {
        "queries": graph.queries,
        **SortedTexts.arrays("texts", graph.texts),
        **index_words(graph.texts),
        "popularity": clicks.sum(axis=1),
        "rewrites": similar.items,
        "scores": _without_half_typed(graph.texts, similar.items, similar.scores),
        "opened_starts": clicks.indptr,
        "opened": graph.items[clicks.indices],
        "clicks": clicks.data,
    }


def _without_half_typed(texts: list[str], rewrites: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """If “phot” is after what “photo” is, it stays a rewrite of “photo” alone.

    “Art” is whole, however many search for “arthritis”.
    """
    half_typed = np.zeros(len(texts), bool)
    for row, rank in np.argwhere(scores >= ALIKE).tolist():
        half_typed[row] |= breaks_off(texts[row], texts[rewrites[row, rank]])
    kept = scores.copy()
    for row, rank in np.argwhere(half_typed[rewrites] & (scores > 0)).tolist():
        if half_typed[row] or not breaks_off(texts[rewrites[row, rank]], texts[row]):
            kept[row, rank] = 0
    return kept


def _digest(graph: Graph) -> str:
    clicks, digest = graph.clicks, sha256()
    for array in graph.queries, graph.items, clicks.indptr, clicks.indices, clicks.data:
        digest.update(np.ascontiguousarray(array).data)
    return digest.hexdigest()


def _applies(key: str) -> bool:
    searched = SearchQuery.objects.filter(catalogue__key=key).exists()
    return searched or still_holds(key, CLICKS.name, "queries")


CLICKS = Recipe("clicks", 1, {"fit": _fit}, patience=2, applies=_applies)
