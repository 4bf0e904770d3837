"""SimRank and SimRank++ (Antonellis, Garcia-Molina and Chang, 2008) on a click graph.

Two queries are alike if they lead to items that are alike, and the same for items:
s(q, q′) = C Σ Σ W(q, i) W(q′, j) s(i, j), with s(x, x) = 1.
"""

from typing import Any

import numpy as np

from .. import checks
from ..neighbours import NO_ITEM, NO_OVERLAP, NO_SCORE, Neighbours
from .exact import common_items, exact_neighbours, exact_scores, with_evidence
from .walks import Walk, walk_of

DECAY, ROUNDS = 0.8, 7
# All pairs of this many queries take 1.6 GB.
MAX_ALL_PAIRS = 20_000
# Smaller components are computed together, since each computation has a fixed cost.
BATCH = 256


def simrank(
    clicks: Any,
    *,
    weighted: bool = False,
    evidence: bool = False,
    decay: float = DECAY,
    rounds: int = 1000,
    tolerance: float = 1e-6,
) -> np.ndarray:
    """The exact score of every pair of rows, in float32. `clicks` has a row for each query.

    It stops after `rounds`, or once two rounds move no score by more than `tolerance`.
    `weighted` and `evidence` together are SimRank++.
    """
    walk = walk_of(clicks, weighted)
    if walk.out.shape[0] > MAX_ALL_PAIRS:
        raise ValueError(f"For more than {MAX_ALL_PAIRS:,} queries, use similar_queries.")
    rounds, tolerance = checks.whole("rounds", rounds, 1), checks.amount("tolerance", tolerance)
    scores = exact_scores(walk, _checked(decay), rounds, tolerance)
    return with_evidence(scores, common_items(walk)) if evidence else scores


def similar_queries(
    clicks: Any,
    k: int = 20,
    *,
    weighted: bool = True,
    evidence: bool = True,
    decay: float = DECAY,
    rounds: int = ROUNDS,
    exact_up_to: int = 2000,
    keep: int = 32,
) -> Neighbours:
    """Each row's `k` most similar rows, by SimRank++ unless told otherwise, as (rows, k) arrays.

    A connected component of more than `exact_up_to` queries is pruned: each round then keeps
    `keep` scores for each node. `overlaps` counts the items that both queries lead to.
    """
    walk, decay = walk_of(clicks, weighted), _checked(decay)
    for name, value in ("k", k), ("rounds", rounds), ("keep", keep):
        checks.whole(name, value, least=1)
    found = Neighbours.unfilled(walk.out.shape[0], k)
    for table, padding in zip(found, (NO_ITEM, NO_SCORE, NO_OVERLAP), strict=True):
        table.fill(padding)
    small, large = _components(walk, checks.whole("exact_up_to", exact_up_to, least=0))
    for queries in small:
        part = walk.among(queries)
        _store(found, queries, exact_neighbours(part, decay, rounds, evidence, k))
    if len(large):
        from .pruned import pruned_neighbours

        part = walk.among(large)
        _store(found, large, pruned_neighbours(part, decay, rounds, evidence, keep, k))
    return found


def _checked(decay: float) -> float:
    if not 0 < checks.amount("decay", decay) < 1:
        raise ValueError(f"decay must be between 0 and 1, not {decay!r}.")
    return float(decay)


def _components(walk: Walk, exact_up_to: int) -> tuple[list[np.ndarray], np.ndarray]:
    """The queries of the small components, in batches, and those of the large. None is alone."""
    from scipy import sparse
    from scipy.sparse.csgraph import connected_components

    count, items = walk.out.shape
    starts = np.pad(walk.out.indptr, (0, items), mode="edge")
    graph = sparse.csr_array(
        (walk.out.data, walk.out.indices + count, starts), (count + items,) * 2
    )
    labels = connected_components(graph, directed=False)[1][:count]
    sizes = np.bincount(labels)
    sizes[sizes == 1] = 0
    small = np.where(sizes <= exact_up_to, sizes, 0)
    queries = np.flatnonzero(small[labels])
    batch = ((small.cumsum() - small) // BATCH)[labels[queries]]
    order = batch.argsort(kind="stable")
    batches = np.split(queries[order], np.flatnonzero(np.diff(batch[order])) + 1)
    return batches if len(queries) else [], np.flatnonzero(sizes[labels] > exact_up_to)


def _store(found: Neighbours, queries: np.ndarray, best: Neighbours) -> None:
    """Sort the rows of `best`, which counts from 0 among `queries`, into their places."""
    order = np.lexsort((best.items, -best.overlaps, -best.scores))
    places, scores, overlaps = (np.take_along_axis(table, order, 1) for table in best)
    some, width = scores > 0, order.shape[1]
    found.items[queries, :width] = np.where(some, queries[places], NO_ITEM)
    found.scores[queries, :width] = np.where(some, scores, NO_SCORE)
    found.overlaps[queries, :width] = np.where(some, overlaps, NO_OVERLAP)
