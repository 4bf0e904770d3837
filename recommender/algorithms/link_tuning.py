"""Choosing the rank and weighting of `svd` by how well it finds links that were hidden from it."""

from typing import Any, NamedTuple

import numpy as np

from .links import DIRECTIONS, Weighting, decomposed, described, most_rank

HELD_OUT, DEPTH = 0.15, 10
LEAST_PAIRS = 50  # to validate on: fewer would choose by noise
MOST_ASKED, MOST_SCORES = 1500, 12_000_000  # items, and items times candidates
LEAST_GAIN = 1.005
WORK_PER_SECOND = 2.5e10  # multiplications in dense products
SPARSE_COST = 10  # times that of a dense one
START = Weighting("either", idf=1.0, own=1.0, balanced=True)
RANKS, POWERS = (2, 4, 8, 16, 32, 64, 128, 256), (0.0, 0.5, 1.0)
CHOICES: dict[str, tuple[Any, ...]] = {
    "direction": DIRECTIONS[::-1],
    "idf": (0.0, 1.0, 2.0),
    "own": (0.0, 1.0, 2.0),
    "balanced": (True, False),
}


class Validation(NamedTuple):
    train: Any
    asked: np.ndarray
    # A row for each item that is asked about: what each of its hidden neighbours is worth.
    hidden: Any
    known: Any

    @classmethod
    def of(cls, links: Any) -> "Validation":
        """Both directions of a pair are hidden together, or the one would give the other away.

        A hidden link is worth 1 / √(its far end's links): anyone could guess a link to a hub.
        """
        from scipy import sparse

        random, either = np.random.default_rng(0), links.maximum(links.T).sign()
        pairs = sparse.triu(either, 1, "csr")
        pairs.data *= random.random(pairs.nnz) < HELD_OUT
        hidden = (pairs + pairs.T).tocsr()
        known = either - hidden
        is_linked = np.diff(known.indptr) > 0
        hidden = hidden.multiply(is_linked * either.sum(axis=1).clip(min=1) ** -0.5).tocsr()
        hidden.eliminate_zeros()
        asked = random.permutation(np.flatnonzero(is_linked & (np.diff(hidden.indptr) > 0)))
        asked = asked[: min(MOST_ASKED, MOST_SCORES // max(links.shape[0], 1) + LEAST_PAIRS)]
        return cls(links.multiply(known).tocsr(), asked, hidden[asked], known[asked])

    def recall(self, vectors: np.ndarray) -> float:
        """The share of the hidden links' worth that is among each item's ten nearest others."""
        scores, rows = vectors[self.asked] @ vectors.T, np.arange(len(self.asked))
        scores[self.known.nonzero()] = scores[rows, self.asked] = -1
        at, found = self.hidden.nonzero()
        own = scores[at, found]
        # Ties count against it, so that scoring everything alike finds nothing.
        scores.partition(beyond := max(scores.shape[1] - DEPTH - 1, 0), axis=1)
        is_found = own > scores[at, beyond].clip(min=0) + 1e-6
        return float(self.hidden.data[is_found].sum() / self.hidden.data.sum())


def tune_links(links: Any, seconds: float = 10) -> dict[str, Any]:
    """The `settings` of `SVD`, how many links were `held_out`, and each trial. It is JSON-able.

    As with `tune`, `seconds` is an amount of work and no clock is read.
    """
    linked = np.flatnonzero(links.sum(axis=0) + links.sum(axis=1))
    most = min(max(len(linked) // 2, 2), most_rank(links.shape[0]), RANKS[-1])
    links = links[linked][:, linked]
    validation = Validation.of(links)
    if validation.hidden.nnz < 2 * LEAST_PAIRS:
        settings = {"rank": min(most, 64), "power": 1.0, **START._asdict()}
        return {"settings": settings, "held_out": 0, "recall": None, "trials": []}

    ranks = [*(rank for rank in RANKS if rank < most), most]
    trials: list[dict[str, Any]] = []

    def tried(weighting: Weighting, some_ranks: list[int]) -> dict[str, Any]:
        """One decomposition serves every rank and power."""
        parts = decomposed(described(validation.train, weighting), some_ranks[-1])
        recalls = {(k, 1.0): validation.recall(parts.vectors(k, 1.0)) for k in some_ranks}
        rank = max(recalls, key=recalls.__getitem__)[0]
        recalls |= {(rank, p): validation.recall(parts.vectors(rank, p)) for p in POWERS[:-1]}
        (rank, power), recall = max(recalls.items(), key=lambda entry: entry[1])
        trials.append({"rank": rank, "power": power, **weighting._asdict(), "recall": recall})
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
                if trial["recall"] > best["recall"] * LEAST_GAIN:
                    weighting, best = other, trial
    return {
        "settings": {name: value for name, value in best.items() if name != "recall"},
        "held_out": int(links.nnz - validation.train.nnz),
        "recall": best["recall"],
        "trials": trials,
    }
