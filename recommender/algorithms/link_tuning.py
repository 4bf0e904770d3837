"""Choosing the rank and weighting of `svd` by how well it finds links that were hidden from it."""

from typing import Any, NamedTuple

import numpy as np

from .blas import one_blas_thread
from .links import DIRECTIONS, LEAST_COSINE, Weighting, decomposed, described, most_rank

HELD_OUT, DEPTH = 0.15, 10
LEAST_ASKED = 50  # items to validate on: fewer would choose by noise
MOST_ASKED, MOST_SCORES = 1500, 12_000_000  # items, and items times candidates
LEAST_GAIN = 1.005
WORK_PER_SECOND = 4e10  # multiplications in dense products
SPARSE_COST = 10  # times that of a dense one
START = Weighting("both", idf=1.0, own=1.0)
# With few links, each must bring its two ends together, and no small group should be lost.
UNTUNED = Weighting("either", idf=1.0, own=1.0, balanced=True)
RANKS, POWERS = (2, 4, 8, 16, 32, 64, 128, 256), (0.0, 0.5, 1.0)
CHOICES: dict[str, tuple[Any, ...]] = {
    "direction": DIRECTIONS,
    "idf": (0.0, 1.0, 2.0),
    "own": (0.0, 1.0, 2.0),
    "balanced": (True, False),
}


class Validation(NamedTuple):
    """Items are alike if they have the same links, so neighbours should have an item's hidden ones.

    Asking instead that a hidden link's two ends be close would reward what merely goes together.
    """

    train: Any
    asked: np.ndarray
    # Out-links beside in-links: those of `train`, and those hidden from the items that are asked.
    known: Any
    hidden: Any

    @classmethod
    def of(cls, links: Any) -> "Validation":
        """Both directions of a pair are hidden together, or the one would give the other away."""
        from scipy import sparse

        random, pairs = np.random.default_rng(0), sparse.triu(links + links.T, 1, "csr")
        pairs.data = (random.random(pairs.nnz) >= HELD_OUT).astype(np.float32)
        train = links.multiply(pairs + pairs.T).tocsr()
        known, every = (sparse.hstack([each, each.T], "csr").sign() for each in (train, links))
        hidden = every - known
        asked = random.permutation(np.flatnonzero(known.sum(axis=1) * hidden.sum(axis=1)))
        asked = asked[: min(MOST_ASKED, max(MOST_SCORES // links.shape[0], LEAST_ASKED))]
        return cls(train, asked, known, hidden[asked])

    def match(self, vectors: np.ndarray) -> float:
        """The mean cosine of an item's hidden links and the links of its ten nearest, summed."""
        from scipy import sparse

        scores, rows = vectors[self.asked] @ vectors.T, np.arange(len(self.asked))
        scores[rows, self.asked] = 0
        nearest = np.argpartition(scores, -DEPTH, axis=1)[:, -DEPTH:]
        is_near = (scores[rows[:, None], nearest] > LEAST_COSINE).astype(np.float32)
        at = rows.repeat(DEPTH), nearest.ravel()
        votes = sparse.csr_array((is_near.ravel(), at), shape=scores.shape) @ self.known
        votes -= votes.multiply(self.known[self.asked])
        squares = (votes * votes).sum(axis=1).clip(min=1) * self.hidden.sum(axis=1)
        return float(np.mean(votes.multiply(self.hidden).sum(axis=1) / np.sqrt(squares)))


def tune_links(links: Any, seconds: float = 10) -> dict[str, Any]:
    """The `settings` of `SVD`, how many links were `held_out`, and each trial. It is JSON-able.

    As with `tune`, `seconds` is an amount of work and no clock is read.
    """
    with one_blas_thread():
        return _tuned(links, seconds)


def _untuned_rank(links: Any) -> int:
    """Few enough to find relations that nobody stated, but with room for each separate group."""
    from scipy.sparse.csgraph import connected_components

    groups = connected_components(links, directed=False)[0]
    return int(min(max(links.shape[0] // 4, 2 * groups, 2), 64))


def _tuned(links: Any, seconds: float) -> dict[str, Any]:
    linked = np.flatnonzero(links.sum(axis=0) + links.sum(axis=1))
    most = min(max(len(linked) // 2, 2), most_rank(links.shape[0]), RANKS[-1])
    links = links[linked][:, linked]
    validation = Validation.of(links)
    if len(validation.asked) < LEAST_ASKED:
        settings = {"rank": min(most, _untuned_rank(links)), "power": 1.0, **UNTUNED._asdict()}
        return {"settings": settings, "held_out": 0, "match": None, "trials": []}

    ranks = [*(rank for rank in RANKS if rank < most), most]
    trials: list[dict[str, Any]] = []

    def tried(weighting: Weighting, some_ranks: list[int]) -> dict[str, Any]:
        """One decomposition serves every rank and power."""
        parts = decomposed(described(validation.train, weighting), some_ranks[-1])
        matches = {(k, 1.0): validation.match(parts.vectors(k, 1.0)) for k in some_ranks}
        rank = max(matches, key=matches.__getitem__)[0]
        matches |= {(rank, p): validation.match(parts.vectors(rank, p)) for p in POWERS[:-1]}
        (rank, power), match = max(matches.items(), key=lambda entry: entry[1])
        trials.append({"rank": rank, "power": power, **weighting._asdict(), "match": match})
        return trials[-1]

    weighting, best = START, tried(START, ranks)
    at = ranks.index(best["rank"])
    ranks = ranks[max(at - 1, 0) : at + 2]
    per_dimension = 16 * SPARSE_COST * links.nnz + len(linked) * 15 * ranks[-1]
    work = ranks[-1] * per_dimension + len(linked) * len(validation.asked) * 4 * (ranks[-1] + 150)
    for name, values in CHOICES.items():
        for other in [weighting._replace(**{name: value}) for value in values]:
            is_new = not any(trial.items() >= other._asdict().items() for trial in trials)
            if is_new and (len(trials) + 1) * work <= seconds * WORK_PER_SECOND:
                trial = tried(other, ranks)
                if trial["match"] > best["match"] * LEAST_GAIN:
                    weighting, best = other, trial
    return {
        "settings": {name: value for name, value in best.items() if name != "match"},
        "held_out": int(links.nnz - validation.train.nnz),
        "match": best["match"],
        "trials": trials,
    }
