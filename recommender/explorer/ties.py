"""How alike the few items on a map are to each other, and which of them are linked."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from recommender.algorithms import STORED_MEASURES, ragged
from recommender.algorithms.clusters import alike_in_words
from recommender.algorithms.lookup import located
from recommender.builds.store import Published
from recommender.explorer.nodes import Node
from recommender.serving.query import DEFAULT_MEASURE
from recommender.serving.steering import MEMBERS, WORDS, WORTH, Steering


class Ties(NamedTuple):
    """Both are symmetric, with nothing on the diagonal."""

    similar: np.ndarray
    linked: np.ndarray


def ties_among(steering: Steering, nodes: Sequence[Node], kinds: set[str]) -> Ties:
    """From the same `kinds` of evidence as the results."""
    ids = np.array([node.item["id"] for node in nodes])
    similar, linked = np.zeros((len(ids), len(ids))), np.zeros((len(ids), len(ids)), bool)
    if steering.links:
        arrays = steering.links.arrays
        at, known = located(arrays["items"], ids)
        places, lengths = ragged.positions(arrays["out_starts"], at)
        sources = np.arange(len(ids)).repeat(lengths)
        found, targets = _among(at, known, len(arrays["items"]), arrays["out"][places])
        linked[sources[found], targets] = known[sources[found]]
        if steering.has_vectors:
            vectors = arrays["vectors"][at] * known[:, None]
            similar += np.maximum(vectors @ vectors.T, 0)
    if steering.related and MEMBERS in kinds:
        similar += _by_members(steering.related, ids)
    if WORDS in kinds:
        similar += WORTH[WORDS] * alike_in_words([node.item["title"] for node in nodes])
    np.fill_diagonal(similar, 0)
    return Ties(np.maximum(similar, similar.T), linked | linked.T)


def _by_members(part: Published, ids: np.ndarray) -> np.ndarray:
    """From the stored neighbours, so a pair that is not among them counts as unrelated."""
    at, known = located(part.arrays["items"], ids)
    similar, measure = np.zeros((len(ids), len(ids))), STORED_MEASURES.index(DEFAULT_MEASURE)
    starts = part.details["starts"]
    shards = np.searchsorted(starts, at, "right") - 1
    for shard in set(shards[known].tolist()):
        rows, start = np.flatnonzero(known & (shards == shard)), starts[shard]
        items, scores = (
            part.arrays[f"best_{column}_{start}"][measure, at[rows] - start]
            for column in ("items", "scores")
        )
        found, columns = _among(at, known, len(part.arrays["items"]), items)
        similar[rows[found.nonzero()[0]], columns] = scores[found]
    return similar / max(similar.max(), 1e-9)


def _among(
    at: np.ndarray, known: np.ndarray, count: int, positions: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Which of a part's positions are nodes, and which nodes. Padding, -1, is none."""
    node_of = np.full(count + 1, -1, np.int8)
    node_of[at[known]] = np.flatnonzero(known)
    nodes = node_of[positions]
    return nodes >= 0, nodes[nodes >= 0]
