"""The candidate tags and the evidence for each, for one person and a batch of items."""

from collections.abc import Mapping, Sequence
from heapq import nsmallest
from typing import NamedTuple

import numpy as np

from ..lookup import looked_up
from .habits import Features, Habits
from .knowledge import ROW, Knowledge
from .taggings import Columns, Entries, Taggings, flattened
from .wording import wording_of

CANDIDATES = 50
MOST_OWN = 1000  # a person's latest taggings, which stand for their habits
PREMISES = 5  # an item's leading tags, whose rules are followed
WEAKEST = 0.05  # a rule that adds less makes no candidate
# They choose the candidates, and rank them too until there are enough posts to learn from.
FIXED_WEIGHTS = {
    "item_top": 1,
    "near": 2,
    "nearer": 1,
    "nearest": 0.2,
    "audience": 0.5,
    "own_share": 1,
    "own_has": 0.1,
    "sitting": 1,
    "together": 1,
    "implied": 0.3,
    "follows": 0.3,
    "worded": 0.3,
    "named": 0.5,
    "tag_people": 0.002,
}


class Target(NamedTuple):
    """An item to be tagged."""

    item: int
    counts: Mapping[int, int] = {}  # by tag: how many other people have put it on the item
    text: str = ""
    chosen: Sequence[int] = ()  # the tags that are in this post already
    barred: Sequence[int] = ()
    time: float = np.nan

    def leading(self, most: int) -> list[int]:
        return nsmallest(most, self.counts, key=lambda tag: (-self.counts[tag], tag))


class Evidence(NamedTuple):
    """Each array has a row per target and a column per candidate."""

    tags: np.ndarray
    is_candidate: np.ndarray
    features: Features

    def stacked(self) -> np.ndarray:
        return np.stack(list(self.features.values()), axis=2, dtype=np.float32)


def evidence(
    known: Knowledge,
    own: Taggings,
    targets: Sequence[Target],
    among: Sequence[int] | None = None,
    width: int = CANDIDATES,
) -> Evidence:
    """With `among`, such as the tags that start with what was typed, only those are candidates."""
    height, own = len(targets), own.where(slice(-MOST_OWN, None))
    carried, chosen = counts_of(targets, ROW), flattened([target.chosen for target in targets])
    hints = {**hints_for(known, targets), "follows": known.rules.followed(chosen)}
    strong = [tags[values > WEAKEST] for _rows, tags, values in hints.values()]
    wanted = known.popular if among is None else np.array(among, np.int64)
    columns = Columns(own.tag, carried[1], wanted, *strong)
    counts, taken = columns.summed(carried, height), columns.summed(chosen, height)
    habits, most = Habits(known, own, columns), counts.max(axis=1, keepdims=True, initial=0)
    total = counts.sum(axis=1, keepdims=True)
    features = {
        "item_share": counts / (total + 3),
        "item_top": counts / most.clip(min=1),
        "item_count": np.log1p(counts),
        "item_has": np.sign(counts),
        "item_total": np.log1p(total),
        "item_most": np.log1p(most),
        "chosen": np.log1p(taken.sum(axis=1, keepdims=True)),
        "tag_items": np.log1p(looked_up(known.tags, known.tag_items, columns.tags))[None],
        "tag_people": np.log1p(looked_up(known.tags, known.tag_people, columns.tags))[None],
        **{name: columns.summed(entries, height) for name, entries in hints.items()},
        **habits.vocabulary(np.array([target.time for target in targets]), taken),
        **habits.on_similar(np.array([target.item for target in targets]), counts),
    }
    features["worded"] = np.sqrt(features["worded"])
    fixed = np.zeros_like(counts)
    for name, weight in FIXED_WEIGHTS.items():
        fixed += weight * features[name]
    features["fixed"] = fixed

    allowed = taken + columns.summed(flattened([target.barred for target in targets]), height) == 0
    if among is not None:
        allowed &= np.isin(columns.tags, wanted)
    best = np.argsort(np.where(allowed, -fixed, np.inf), axis=1, kind="stable")[:, :width]
    cells = np.arange(height)[:, None], best
    kept = {name: np.broadcast_to(each, fixed.shape)[cells] for name, each in features.items()}
    return Evidence(columns.tags[best], allowed[cells], kept)


def counts_of(targets: Sequence[Target], most: int) -> Entries:
    """Each target's leading tags, with their counts."""
    leading = [target.leading(most) for target in targets]
    counts = [t.counts[tag] for t, tags in zip(targets, leading, strict=True) for tag in tags]
    return (*flattened(leading)[:2], np.array(counts, np.float64))


def hints_for(known: Knowledge, targets: Sequence[Target]) -> dict[str, Entries]:
    """What the items' tags imply, what their words go with, and which tags their text spells."""
    rows, premises, counts = counts_of(targets, PREMISES)
    shares = counts / np.bincount(rows, counts, len(targets))[rows]
    wordings = [wording_of(target.text) for target in targets]
    worded, tags, confidence = known.term_tags.followed(flattened([w.terms for w in wordings]))
    return {
        "implied": known.rules.followed((rows, premises, shares)),
        "worded": (worded, tags, confidence**2),
        "named": known.phrase_tags.followed(flattened([w.phrases for w in wordings])),
    }
