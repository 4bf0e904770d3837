"""Accounts as rows of a sparse matrix: a block of columns for each sort of evidence."""

import numpy as np
from scipy import sparse

from recommender.algorithms.spam import hashing, words
from recommender.algorithms.spam.signals import CHOICES, Acts, Evidence, facts, strengths

# The length that each block of a row is given.
BLOCKS = {"characters": 1.0, "words": 0.5, "domains": 0.5, "tagged": 0.7, "chosen": 0.7}
# Runs of characters are many, so they come from only this much of an account's newest text.
SPELT = 1500


class Features:
    def __init__(self, evidence: Evidence) -> None:
        self.texts, self.facts = evidence.texts, facts(evidence)
        self.signals = strengths(self.facts, evidence)
        self.tagged = _held(evidence.of("tags"), evidence.accounts)
        self.chosen = _held(evidence.of(*CHOICES), evidence.accounts)

    def blocks(self, accounts: np.ndarray) -> list[sparse.csr_array]:
        """One for each of BLOCKS, and then the signals."""
        texts = [" ".join(self.texts.get(account, ())) for account in accounts.tolist()]
        counts = (
            hashing.character_counts([text[:SPELT] for text in texts]),
            hashing.token_counts(map(words.words, texts)),
            hashing.token_counts(map(words.domains, texts)),
            self.tagged[accounts],
            self.chosen[accounts],
        )
        scaled = map(_scaled, counts, BLOCKS.values())
        return [*scaled, sparse.csr_array(self.signals[accounts])]


def _held(acts: Acts, accounts: int) -> sparse.csr_array:
    return hashing.counts(acts.account, acts.target % words.WIDTH, accounts)


def _scaled(counts: sparse.csr_array, length: float) -> sparse.csr_array:
    counts.data = 1 + np.log(counts.data)
    norms = np.sqrt(counts.power(2).sum(axis=1))
    counts.data *= length / np.repeat(norms, np.diff(counts.indptr))
    return counts
