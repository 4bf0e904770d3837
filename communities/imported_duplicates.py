"""Files that still name a merged community. Its rows go to the survivor."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from communities.models import Community
from recommender.importing.records import Records
from recommender.importing.tables import Column
from recommender.sql import Among


def survivors() -> dict[int, int]:
    """The id of each merged community, and that of its survivor."""
    merged = Community.objects.filter(merged_into__isnull=False)
    return dict(merged.values_list("pk", "merged_into__pk"))


def surviving_keys(keys: Sequence[str]) -> dict[str, str]:
    merged = Community.objects.filter(merged_into__isnull=False, key__in=Among(keys, text=True))
    return dict(merged.values_list("key", "merged_into__key"))


def redirected(
    records: Records, people: np.ndarray, communities: np.ndarray, survivor: dict[int, int]
) -> tuple[Records, np.ndarray, np.ndarray]:
    """The memberships with survivors in place of duplicates, and each pair only once.

    A row with the survivor's own key wins. One with an old key can hide, but never show.
    """
    is_old = np.isin(communities, list(survivor))
    if not is_old.any():
        return records, people, communities
    communities = communities.copy()
    communities[is_old] = [survivor[pk] for pk in communities[is_old].tolist()]
    pairs = (people << 32) + communities
    order = np.lexsort((is_old, pairs))
    kept = order[np.unique(pairs[order], return_index=True)[1]]
    columns = {name: Column(c.values, c.codes[kept]) for name, c in records.columns.items()}
    if hidden := records.columns.get("hidden"):
        flags: list[Any] = [None, False, True]
        codes = np.array([flags.index(value) for value in hidden.values])[hidden.codes]
        codes[is_old & (codes == flags.index(False))] = flags.index(None)
        codes[np.isin(pairs, pairs[codes == flags.index(True)])] = flags.index(True)
        columns["hidden"] = Column(flags, codes[kept])
    return Records(len(kept), columns, {}), people[kept], communities[kept]
