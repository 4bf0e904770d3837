"""Whether an item's neighbours fall into separate clusters, and what to call each."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from . import words

LEAST_SIZE, MOST_CLUSTERS, NAME_WORDS = 4, 3, 3
# A cluster is only split again if it falls apart at least this cleanly.
AGAIN = 0.2


def clusters_of(similar: np.ndarray, separate: float) -> list[list[int]]:
    """The rows of each cluster, the most central first. Empty if they all hang together.

    Two are separate if the mean similarity between them is under the share `separate` of that
    within the looser one. `similar` is symmetric, not negative, and zero on its diagonal.
    """
    tied = np.flatnonzero(similar.any(axis=1))
    waiting = [tied]
    found: list[list[int]] = []
    while waiting:
        rows = waiting.pop()
        within = similar[rows][:, rows]
        room = len(found) + len(waiting) + 2 <= MOST_CLUSTERS
        if room and (halves := _halves(within, separate if rows is tied else min(separate, AGAIN))):
            waiting += [rows[half] for half in halves]
        else:
            found.append(rows[np.argsort(-within.sum(axis=1), kind="stable")].tolist())
    return sorted(found, key=min) if len(found) > 1 else []


def _halves(similar: np.ndarray, separate: float) -> list[np.ndarray]:
    """The best cut along the Fiedler vector (Shi and Malik, 2000), if it is clean enough."""
    count = len(similar)
    if count < 2 * LEAST_SIZE:
        return []
    # A faint tie between all keeps the vector unique when some have none.
    faint = similar + 1e-3 * similar.max() + 1e-9
    scale = faint.sum(axis=1) ** -0.5
    order = (np.linalg.eigh(faint * scale * scale[:, None])[1][:, -2] * scale).argsort()
    sums = similar[order][:, order].cumsum(axis=0).cumsum(axis=1)
    size = np.arange(LEAST_SIZE, count - LEAST_SIZE + 1)
    rest, first = count - size, sums[size - 1, size - 1]
    between = sums[size - 1, -1] - first
    second = sums[-1, -1] - first - 2 * between
    looser = np.minimum(first / (size * (size - 1)), second / (rest * (rest - 1)))
    shares = (between / (size * rest) + 1e-6) / np.maximum(looser, 1e-9)
    return np.split(order, [size[shares.argmin()]]) if shares.min() < separate else []


def distinctive_words(clusters: Sequence[Sequence[str]]) -> list[list[str]]:
    """For each cluster of texts, the words that many of its texts have, and few of the others."""
    spellings: dict[str, str] = {}
    counts: list[Counter[str]] = [Counter() for _ in clusters]
    for count, texts in zip(counts, clusters, strict=True):
        for text in texts:
            count.update(_terms(text).keys())
            spellings = _terms(text) | spellings
    everywhere, total = sum(counts, Counter()), sum(map(len, clusters))
    names = []
    for count, texts in zip(counts, clusters, strict=True):
        lead = {
            term: held / len(texts) - 2 * (everywhere[term] - held) / (total - len(texts))
            for term, held in count.items()
            if held > 1
        }
        best = sorted(lead, key=lead.__getitem__, reverse=True)[:NAME_WORDS]
        least = max(0.25, 0.45 * max(lead.values(), default=0))
        names.append([spellings[term] for term in best if lead[term] >= least])
    return names


def alike_in_words(texts: Sequence[str]) -> np.ndarray:
    """The cosines of a few short texts, in which a word counts less the more of them have it."""
    columns: dict[str, int] = {}
    rows = [[columns.setdefault(term, len(columns)) for term in _terms(text)] for text in texts]
    held = np.zeros((len(texts), len(columns)))
    held[[n for n, row in enumerate(rows) for _ in row], [c for row in rows for c in row]] = 1
    held *= np.log1p(len(texts) / np.maximum(held.sum(axis=0), 2))
    held /= np.linalg.norm(held, axis=1, keepdims=True).clip(min=1e-9)
    return held @ held.T


@lru_cache(maxsize=4096)
def _terms(text: str) -> dict[str, str]:
    return dict(pair for chunk in text.split() for pair in words.terms(chunk))
