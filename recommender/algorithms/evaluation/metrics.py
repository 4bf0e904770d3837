"""Accuracy of lists and of predicted ratings.

`items` has a row of k recommended items per person, best first and padded with -1. `held_out` is
a CSR matrix with the same rows, each of whose entries is relevant whatever its value. Ranking
metrics give a value per person, and 0 for one who has nothing held out.
"""

from typing import Any

import numpy as np


def ranking_metrics(items: np.ndarray, held_out: Any) -> dict[str, np.ndarray]:
    """With h hits among k, and n items held out: nDCG, precision h / k, recall h / n, and MAP.

    Average precision is the sum of the precision at each hit, over min(n, k).
    """
    found, k = hits(items, held_out), items.shape[1]
    relevant = np.diff(held_out.indptr).clip(min=1)
    possible = relevant.clip(max=k)
    ranks = np.arange(1, k + 1)
    discounts = 1 / np.log2(ranks + 1)
    return {
        "ndcg": found @ discounts / discounts.cumsum()[possible - 1],
        "precision": found.sum(axis=1) / k,
        "recall": found.sum(axis=1) / relevant,
        "map": (found * found.cumsum(axis=1)) @ (1 / ranks) / possible,
    }


def ndcg(items: np.ndarray, held_out: Any) -> np.ndarray:
    """Σ 1 / log2(1 + rank) over the hits, as a share of what a perfect list would get."""
    return ranking_metrics(items, held_out)["ndcg"]


def hits(items: np.ndarray, held_out: Any) -> np.ndarray:
    """Whether each recommended item is held out for its person."""
    people, width = held_out.shape
    if items.ndim != 2 or len(items) != people:
        raise ValueError(f"Expected a row of items for each of {people} people.")
    row_keys = np.arange(people, dtype=np.int64) * width
    wanted = np.sort(row_keys.repeat(np.diff(held_out.indptr)) + held_out.indices)
    offered = row_keys[:, None] + items
    return (np.append(wanted, -1)[wanted.searchsorted(offered)] == offered) & (items >= 0)


def rmse(predicted: np.ndarray, actual: np.ndarray) -> float:
    return float(np.sqrt(np.mean(np.subtract(predicted, actual, dtype=np.float64) ** 2)))


def mae(predicted: np.ndarray, actual: np.ndarray) -> float:
    return float(np.mean(np.abs(np.subtract(predicted, actual, dtype=np.float64))))
