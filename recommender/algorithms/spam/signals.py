"""What is known about accounts, and the simple signals that need no labels."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from recommender.algorithms.spam.words import hosts

# Pace is the most that an account did in this many seconds. Up to CALM is anyone's.
BURST, CALM = 600, 15
# Many people write a short text, such as “Thank you”, without copying it.
COPIED_FROM = 30
# Fewer accounts than this may well take the same items on the same day.
CROWD = 10
DAY = 86_400
KINDS = ("posts", "joins", "ratings", "tags", "feedback")
# Feedback may be mere browsing, which is quick for anyone.
DELIBERATE = KINDS[:-1]
# The kinds that say which items an account chose.
CHOICES = ("joins", "feedback")

# An account's log-odds before there are labels: START, and these times its signals.
START = -3.0
PRIORS = {"links": 2.0, "repeats": 3.0, "copies": 1.5, "pace": 1.5, "crowd": 3.0}
SIGNALS = (*PRIORS, "length", *KINDS)


@dataclass(frozen=True)
class Acts:
    """Parallel arrays, with an entry for each thing of one kind that was done."""

    account: np.ndarray
    # A number for the item, or the tag.
    target: np.ndarray
    # Unix seconds, or 0 if unknown.
    time: np.ndarray


@dataclass(frozen=True)
class Evidence:
    """Accounts are numbered from 0."""

    accounts: int
    # The plain texts of those that wrote any, newest first.
    texts: Mapping[int, Sequence[str]]
    # By one of KINDS.
    acts: Mapping[str, Acts]

    def of(self, *kinds: str) -> Acts:
        found = [vars(self.acts[kind]).values() for kind in kinds if kind in self.acts]
        nothing = [np.zeros(0, np.int64)] * 3
        return Acts(*map(np.concatenate, zip(nothing, *found, strict=True)))


def facts(evidence: Evidence) -> dict[str, np.ndarray]:
    """For each of SIGNALS, the count behind it for every account."""
    found = {name: np.zeros(evidence.accounts, np.int32) for name in SIGNALS}
    writers = Counter(text for texts in evidence.texts.values() for text in set(texts))
    for account, texts in evidence.texts.items():
        long = [text for text in texts if len(text) >= COPIED_FROM]
        found["links"][account] = sum(bool(hosts(text)) for text in texts)
        found["repeats"][account] = len(long) - len(set(long))
        found["copies"][account] = max((writers[text] - 1 for text in long), default=0)
        found["length"][account] = sum(map(len, texts)) // len(texts)
    for kind in KINDS:
        found[kind][:] = np.bincount(evidence.of(kind).account, minlength=evidence.accounts)
    found["pace"][:] = _pace(evidence.of(*DELIBERATE), evidence.accounts)
    found["crowd"][:] = _crowd(evidence.of(*CHOICES), evidence.accounts)
    return found


def strengths(found: Mapping[str, np.ndarray], evidence: Evidence) -> np.ndarray:
    """A column for each of SIGNALS, on scales where 1 is strong."""
    read = np.ones(evidence.accounts)
    read[list(evidence.texts)] = list(map(len, evidence.texts.values()))
    scaled = {
        "links": found["links"] / read,
        "repeats": found["repeats"] / read,
        "copies": np.minimum(np.log1p(found["copies"]) / np.log(5), 1.5),
        "pace": np.log(np.clip(found["pace"] / CALM, 1, 10)),
        "crowd": found["crowd"] >= CROWD,
        "length": np.where(found["length"], 0.3 * np.log((found["length"] + 10) / 55), 0),
        **{kind: 0.2 * np.log1p(found[kind]) for kind in KINDS},
    }
    return np.column_stack([scaled[name].astype(np.float32) for name in SIGNALS])


def _pace(acts: Acts, accounts: int) -> np.ndarray:
    """What shares one second counts once: a file may give only the day of each."""
    known = acts.time > 0
    moments = np.unique((acts.account[known] << 40) + acts.time[known])
    within = np.searchsorted(moments, moments + BURST) - np.arange(len(moments))
    most = np.zeros(accounts, np.int64)
    np.maximum.at(most, moments >> 40, within)
    return most


def _crowd(acts: Acts, accounts: int) -> np.ndarray:
    """How many accounts chose just the same two or more items, on the same days."""
    steps = ((acts.target << 20) + acts.time // DAY).astype(np.uint64)
    steps *= np.uint64(0x9E3779B97F4A7C15)
    paths = np.zeros(accounts, np.uint64)
    np.add.at(paths, acts.account, (steps ^ steps >> np.uint64(31)) ** np.uint64(2))
    dated = np.bincount(acts.account[acts.time > 0], minlength=accounts) > 1
    _paths, path, alike = np.unique(paths, return_inverse=True, return_counts=True)
    return np.where(dated, alike[path], 0)
