"""One logistic regression, which starts from the simple signals and is moved by labels.

log-odds = START + PRIORS · signals + bias + weights · features

It is a sum, so each score splits exactly into what every sort of evidence added.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit
from threadpoolctl import threadpool_limits

from recommender.algorithms.spam.features import BLOCKS, Features
from recommender.algorithms.spam.signals import PRIORS, SIGNALS, START, Evidence
from recommender.algorithms.spam.words import WIDTH

SPAMMER, CLEARED, UNLABELLED = 1, 0, -1
# The columns of `Scores.parts`.
PARTS = (*BLOCKS, *SIGNALS)
# The most of each label that a fit reads, which bounds its memory.
SAMPLE = 2000
CHUNK = 1000
# The inverse of the penalty on weights.
C = 30
# With this many of both labels, the model also learns from its own confident guesses, which
# teaches it the wording of places that no moderator has reached.
ENOUGH, CONFIDENT, GUESS_WEIGHT = 20, 1.0, 0.5
# The share of the unlabelled that may be presumed honest.
PRESUMED = 0.5

_PRIORS = np.array([PRIORS.get(name, 0) for name in SIGNALS])


@dataclass(frozen=True)
class Scores:
    log_odds: np.ndarray
    # What each of PARTS added to each account's log-odds.
    parts: np.ndarray
    # See `signals.facts`.
    facts: dict[str, np.ndarray]
    # For each of BLOCKS, the weight of each hashed column that a labelled spammer has. Others
    # come from guesses, and are no reason to give a moderator.
    weights: dict[str, np.ndarray]


def score(evidence: Evidence, labels: np.ndarray) -> Scores:
    """Every account's. Later accounts are taken to be newer, and are preferred as examples."""
    features = Features(evidence)
    learned, bias, attested = _learn(features, labels)
    edges = WIDTH * np.arange(1, len(BLOCKS) + 1)
    *hashed, plain = np.split(learned, edges)
    parts = np.zeros((evidence.accounts, len(PARTS)), np.float32)
    parts[:, len(BLOCKS) :] = features.signals * (_PRIORS + plain)
    for start in range(0, evidence.accounts if learned.any() else 0, CHUNK):
        accounts = np.arange(start, min(start + CHUNK, evidence.accounts))
        for column, block in enumerate(features.blocks(accounts)[:-1]):
            parts[accounts, column] = block @ hashed[column]
    log_odds = START + bias + parts.sum(axis=1, dtype=float)
    weights = dict(zip(BLOCKS, np.split(learned * attested, edges), strict=False))
    return Scores(log_odds, parts, features.facts, weights)


def _learn(features: Features, labels: np.ndarray) -> tuple[np.ndarray, float, np.ndarray]:
    """The weights, the bias, and which columns any labelled spammer has."""
    learned = np.zeros(len(BLOCKS) * WIDTH + len(SIGNALS), np.float32)
    attested = np.zeros(len(learned), bool)
    spammers, cleared = (np.flatnonzero(labels == each)[-SAMPLE:] for each in (SPAMMER, CLEARED))
    if not len(spammers) + len(cleared):
        return learned, 0, attested
    others = np.random.default_rng(0).permutation(np.flatnonzero(labels == UNLABELLED))[:SAMPLE]
    accounts = np.concatenate([spammers, cleared, others])
    rows = sparse.hstack(features.blocks(accounts), "csr")
    attested[rows[: len(spammers)].indices] = True
    used = np.flatnonzero(np.bincount(rows.indices))
    rows, offsets = rows[:, used], START + features.signals[accounts] @ _PRIORS
    is_spam, labelled = labels[accounts] == SPAMMER, labels[accounts] != UNLABELLED

    weights, bias = _fit(rows, offsets, is_spam, labelled * 1.0)
    guesses = offsets + bias + rows @ weights
    # Moderators mark spammers and seldom clear anyone, and from spammers alone a model learns
    # that everyone is one. So the least suspect of the unlabelled make up the shortfall.
    shortfall = max(len(spammers) / 2, ENOUGH) - len(cleared)
    if len(others) and shortfall > 0:
        presumed = ~labelled & (guesses <= np.quantile(guesses[~labelled], PRESUMED))
        trust = labelled + presumed * min(shortfall / presumed.sum(), GUESS_WEIGHT)
        weights, bias = _fit(rows, offsets, is_spam, trust)
    elif len(others) and len(spammers) >= ENOUGH:
        trust = np.where(labelled, 1, GUESS_WEIGHT * (abs(guesses) > CONFIDENT))
        weights, bias = _fit(rows, offsets, np.where(labelled, is_spam, guesses > 0), trust)
    learned[used] = weights
    return learned, bias, attested


def _fit(
    rows: sparse.csr_array, offsets: np.ndarray, is_spam: np.ndarray, trust: np.ndarray
) -> tuple[np.ndarray, float]:
    """scikit-learn's logistic regression takes no offsets."""

    def loss(point: np.ndarray) -> tuple[float, np.ndarray]:
        odds = offsets + point[0] + rows @ point[1:]
        errors = trust * (expit(odds) - is_spam)
        total = trust @ (np.logaddexp(0, odds) - is_spam * odds) + point @ point / (2 * C)
        return total, np.append(errors.sum(), errors @ rows) + point / C

    start, limits = np.zeros(rows.shape[1] + 1), {"maxiter": 200, "ftol": 1e-6}
    # Its vectors are short, so BLAS threads would mostly wait for each other.
    with threadpool_limits(1):
        point = minimize(loss, start, jac=True, method="L-BFGS-B", options=limits).x
    return point[1:], float(point[0])
