"""SimRank in dense float32, without ever holding the scores of the graph's larger side."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ..neighbours import Neighbours
from .walks import Walk, evidence_of

# Scores of the larger side that are held at a time.
CHUNK = 2**23
# The share of filled cells from which the BLAS beats a sparse product.
DENSE = 0.04


def exact_scores(walk: Walk, decay: float, rounds: int, tolerance: float) -> np.ndarray:
    """Every pair of queries after `rounds`, or once two rounds move no score by `tolerance`."""
    queries, items = walk.out.shape
    if queries > items and rounds:
        of_items = exact_scores(walk.reversed(), decay, rounds - 1, tolerance)
        return _with_ones(decay * _sandwich(walk.out, of_items))
    # With A for `out` and B for `back`, the items' scores are C B S Bᵀ + D, where the diagonal D
    # tops each item's own score up to 1. So two rounds are C² (AB) S (AB)ᵀ + C A D Aᵀ.
    there_and_back = decay * (walk.out @ walk.back)
    if there_and_back.nnz > DENSE * queries**2:
        there_and_back = there_and_back.toarray()
    # An item with one query adds to that query's own score alone, which is 1 whatever is added.
    shared = np.flatnonzero(np.diff(walk.back.indptr) > 1)
    out, back = walk.out[:, shared], walk.back[shared]
    inward = out.T.tocsr()

    def through_items(top_up: np.ndarray) -> np.ndarray:
        scaled = out.copy()
        scaled.data *= (decay * top_up)[out.indices]
        return (scaled @ inward).toarray()

    scores = np.eye(queries, dtype=np.float32)
    if rounds % 2:
        scores = _with_ones(through_items(np.ones(len(shared), np.float32)))
    chunks = list(_chunks(back))
    for _ in range(rounds // 2):
        own = np.concatenate([_diagonal(rows, scores) for rows in chunks])
        earlier, scores = scores, _sandwich(there_and_back, scores)
        scores += through_items(1 - decay * own)
        earlier -= _with_ones(scores)
        if np.abs(earlier, out=earlier).max(initial=0) <= tolerance:
            break
    return scores


def exact_neighbours(walk: Walk, decay: float, rounds: int, evidence: bool, k: int) -> Neighbours:
    """Each query's `k` best others, in no order."""
    scores, common = exact_scores(walk, decay, rounds, 0), common_items(walk)
    scores = with_evidence(scores, common) if evidence else scores
    np.fill_diagonal(scores, 0)
    k = min(k, len(scores))
    best = scores.argpartition(-k)[:, -k:]
    return Neighbours(best, *(np.take_along_axis(table, best, 1) for table in (scores, common)))


def common_items(walk: Walk) -> np.ndarray:
    edges = walk.out.astype(np.int32)
    edges.data[:] = 1
    return (edges @ edges.T).toarray()


def with_evidence(scores: np.ndarray, common: np.ndarray) -> np.ndarray:
    scores *= evidence_of(common)
    return _with_ones(scores)


def _sandwich(steps: Any, scores: np.ndarray) -> np.ndarray:
    """steps × scores × stepsᵀ, for symmetric scores."""
    return steps @ (steps @ scores).T


def _diagonal(steps: Any, scores: np.ndarray) -> np.ndarray:
    """That of `_sandwich`, for sparse steps."""
    rows = np.arange(steps.shape[0]).repeat(np.diff(steps.indptr))
    terms = steps.data * (steps @ scores)[rows, steps.indices]
    return np.bincount(rows, terms, steps.shape[0]).astype(np.float32)


def _chunks(rows: Any) -> Iterator[Any]:
    size = max(CHUNK // max(rows.shape[1], 1), 1)
    for start in range(0, max(rows.shape[0], 1), size):
        yield rows[start : start + size]


def _with_ones(scores: np.ndarray) -> np.ndarray:
    np.fill_diagonal(scores, 1)
    return scores
