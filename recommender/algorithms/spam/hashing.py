"""Text as hashed features, so that a model needs no vocabulary and holds nobody's words."""

from collections.abc import Iterable, Sequence

import numpy as np
from scipy import sparse

from recommender.algorithms.spam.words import BITS, WIDTH, columns, unlinked

LENGTHS = range(2, 6)

_MIXER = np.uint64(0x9E3779B97F4A7C15)


def token_counts(documents: Iterable[Iterable[str]]) -> sparse.csr_array:
    each = list(map(columns, documents))
    rows = np.repeat(np.arange(len(each)), list(map(len, each)))
    return counts(rows, np.fromiter((c for row in each for c in row), np.int64), len(each))


def character_counts(texts: Sequence[str]) -> sparse.csr_array:
    """Every run of 2 to 5 characters, from one rolling hash over all the texts."""
    padded = [f" {unlinked(text)} " if text else "" for text in texts]
    codes = np.frombuffer("".join(padded).encode("utf-32-le"), np.uint32).astype(np.uint64)
    owner = np.repeat(np.arange(len(texts)), list(map(len, padded)))
    rows, hashes, rolling = [], [], np.zeros(len(codes) + 1, np.uint64)
    for length in range(1, LENGTHS.stop):
        rolling = (rolling[:-1] + codes[length - 1 :]) * _MIXER
        rolling ^= rolling >> np.uint64(29)
        if length in LENGTHS:
            first = owner[: len(rolling)]
            whole = first == owner[length - 1 :]
            rows.append(first[whole])
            hashes.append((rolling[whole] >> np.uint64(64 - BITS)).astype(np.int64))
    return counts(np.concatenate(rows), np.concatenate(hashes), len(texts))


def counts(rows: np.ndarray, hashed: np.ndarray, height: int) -> sparse.csr_array:
    return sparse.csr_array((np.ones(len(rows), np.float32), (rows, hashed)), (height, WIDTH))
