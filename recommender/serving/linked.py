"""Scorers for related items from the `links` part: the links themselves, and `svd`."""

from collections.abc import Iterator, Sequence

import numpy as np

from recommender.algorithms.links import LEAST_COSINE
from recommender.builds.links import ends
from recommender.builds.related import position_of
from recommender.builds.store import Published
from recommender.serving import reasons
from recommender.serving.query import RAW_LINKS
from recommender.serving.scorers import COMPUTED, FALLBACK, Reason, Scored

# The rest are sorted only if the caller reads on.
FIRST = 50


def score(
    part: Published | None, item_id: int, measure: str, source: str = COMPUTED
) -> Iterator[Scored]:
    item = position_of(part.arrays["items"], item_id) if part else None
    if part is None or item is None:
        return
    if measure != RAW_LINKS:
        yield from _nearest(part, item, source)
    # Truncation can lose a small group of items, whose own links still beat any other fallback.
    yield _direct(part, item, source if measure == RAW_LINKS else FALLBACK)


def _direct(part: Published, item: int, source: str) -> Scored:
    """By how often each was stated, then those that link back, then the less linked to."""
    targets, starts = ends(part, "out", item), part.arrays["in_starts"]
    stated = part.arrays["stated"][slice(*part.arrays["out_starts"][item : item + 2])]
    is_one_way = ~np.isin(targets, ends(part, "in", item))
    order = np.lexsort((starts[targets + 1] - starts[targets], is_one_way, -stated))
    return _scored(part, item, targets[order], stated[order], source)


def _nearest(part: Published, item: int, source: str) -> Iterator[Scored]:
    vectors, component = part.arrays["vectors"], part.arrays["component"]
    # Row by row, since a matrix product would start threads that cost more than it does.
    cosines = np.vecdot(vectors, vectors[item]).clip(max=1)
    # Between items that no path joins, a cosine is an accident of the truncation.
    cosines *= component == component[item]
    cosines[item] = 0
    near = np.flatnonzero(cosines > LEAST_COSINE)
    least = np.partition(cosines[near], -FIRST)[-FIRST] if len(near) > FIRST else 0
    is_first = cosines[near] >= least
    for some in near[is_first], near[~is_first]:
        best = some[np.argsort(-cosines[some], kind="stable")]
        yield _scored(part, item, best, cosines[best], source)


def _scored(
    part: Published, item: int, others: np.ndarray, scores: np.ndarray, source: str
) -> Scored:
    def explain(at: Sequence[int]) -> list[Reason]:
        targets, sources = (set(ends(part, way, item).tolist()) for way in ("out", "in"))
        around = targets | sources

        def why(other: int) -> str:
            if other in around:
                return reasons.linked(other in targets, other in sources)
            its = ends(part, "out", other).tolist() + ends(part, "in", other).tolist()
            return reasons.linked(False, False, len(around.intersection(its)))

        return [Reason(source, why(other)) for other in others[at].tolist()]

    return Scored(part.arrays["items"][others], scores, explain)
