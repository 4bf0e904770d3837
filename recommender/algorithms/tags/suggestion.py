"""Ranking the candidates, and saying why."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..models.network import ABSENT, Network, chances
from .features import CANDIDATES, Target, evidence
from .knowledge import Knowledge
from .taggings import Taggings

BATCH = 200
# The first feature that reaches its level explains a suggestion. Otherwise it is only "common".
REASONS = {
    "together": 0.25,
    "nearer": 0.25,
    "item_has": 1,
    "sitting": 0.1,
    "own_has": 1,
    "named": 1,
    "follows": 0.2,
    "implied": 0.1,
    "worded": 0.2,
}


class Ranked(NamedTuple):
    tag: int
    score: float  # its share of the belief in all the candidates
    reason: str


def suggest(
    known: Knowledge,
    blend: Network | None,
    own: Taggings,
    targets: Sequence[Target],
    k: int = 5,
    among: Sequence[int] | None = None,
) -> list[list[Ranked]]:
    """For each target, the best `k` tags for the person whose taggings are `own`."""
    ranked: list[list[Ranked]] = []
    names = np.array([*REASONS, "common"])
    for start in range(0, len(targets), BATCH):
        batch = targets[start : start + BATCH]
        found = evidence(known, own, batch, among, max(CANDIDATES, k))
        if not found.tags.size:
            ranked += [[] for _target in batch]
            continue
        logits = blend(found.stacked()) if blend else np.log(found.features["fixed"] + 1e-4)
        logits[~found.is_candidate] = ABSENT
        best = np.arange(len(batch))[:, None], np.argsort(-logits, axis=1, kind="stable")[:, :k]
        met = [found.features[name][best] >= level for name, level in REASONS.items()]
        reasons = names[np.argmax([*met, np.ones_like(met[0])], axis=0)]
        columns = found.is_candidate[best], found.tags[best], chances(logits)[best], reasons
        ranked += [
            [Ranked(*cell) for is_candidate, *cell in zip(*row, strict=True) if is_candidate]
            for row in zip(*(column.tolist() for column in columns), strict=True)
        ]
    return ranked
