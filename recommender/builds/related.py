"""The `related` part: the membership matrix, each item's best neighbours, and a text index.

A large catalogue is read in shards, which one job joins. Its neighbours are found in shards too.
"""

from bisect import bisect_right
from dataclasses import replace
from itertools import pairwise
from math import log2

import numpy as np
from django.conf import settings

from recommender.algorithms import STORED_MEASURES, Memberships, Neighbours, TextIndex, lookup
from recommender.builds import snapshot
from recommender.builds.likeness import note_likeness
from recommender.builds.link_signals import any_links
from recommender.builds.parts import Outcome, Recipe
from recommender.builds.store import Published
from recommender.models import Domain
from recommender.models.tags import TEXT_AND_TAGS
from recommender.sql import packed

KEPT_NEIGHBOURS = 50
MAX_JOBS = 64


def _snapshot(domain: Domain, so_far: Published) -> Outcome:
    _catalogue, ids, sizes = packed(domain.listed(), "catalogue", id=np.int64, size=np.int64)
    order = ids.argsort()
    ids, before = ids[order], np.append(0, sizes[order].cumsum())
    count = _job_count(int(before[-1]))
    if count == 1:
        whole = _matrix(domain, ids, snapshot.take(domain, ids))
        return replace(
            whole, arrays={"items": ids, **whole.arrays}, then=[("text", {}), *whole.then]
        )
    cuts = sorted(
        {0, *before.searchsorted(before[-1] * np.arange(1, count) // count).tolist()} | {len(ids)}
    )
    return Outcome(
        {"items": ids},
        then=[("read", {"start": start, "stop": stop}) for start, stop in pairwise(cuts)],
        # Joining cannot be shared, so the texts are left for a second worker to do meanwhile.
        afterwards=[("join", {"starts": cuts[:-1]}), ("text", {})],
    )


def _job_count(memberships: int) -> int:
    """A power of two, which two, four or eight workers can share evenly."""
    return min(MAX_JOBS, 2 ** round(log2(max(1, memberships / settings.MEMBERSHIPS_PER_JOB))))


def _read(domain: Domain, so_far: Published, start: int, stop: int) -> Outcome:
    ids = so_far.arrays["items"]
    person, item, activity = snapshot.read(domain, ids[start:stop])
    shard = {"person": person, "item": lookup.positions(ids, item), "activity": activity}
    return Outcome({f"read_{name}_{start}": a for name, a in shard.items() if a is not None})


def _join(domain: Domain, so_far: Published, starts: list[int]) -> Outcome:
    arrays, activity = so_far.arrays, None
    people, items = ([arrays[f"read_{name}_{s}"] for s in starts] for name in ("person", "item"))
    amounts = [arrays.get(f"read_activity_{start}") for start in starts]
    if any(each is not None for each in amounts):
        shards = zip(amounts, items, strict=True)
        activity = np.concatenate(
            [np.zeros(len(i), np.float32) if a is None else a for a, i in shards]
        )
    taken = snapshot.positioned(np.concatenate(people), np.concatenate(items), activity)
    spent = [name for name in arrays if name.startswith("read_")]
    return replace(_matrix(domain, arrays["items"], taken), spent=spent)


def _matrix(domain: Domain, ids: np.ndarray, taken: snapshot.Snapshot) -> Outcome:
    shape = (len(taken.people), len(ids))
    matrix = Memberships.from_pairs(taken.person, taken.item, shape, taken.activity)
    ranges = matrix.ranges(_job_count(len(taken.item)))
    return Outcome(
        arrays={"people": taken.people, **matrix.arrays()},
        details={
            "items": len(ids),
            "people": len(taken.people),
            "memberships": len(taken.item),
            # So that a page can offer the measures of links without asking for their part.
            "linked": any_links(domain),
            "neighbours": KEPT_NEIGHBOURS,
            "min_overlap": domain.min_overlap,
            "starts": [items.start for items in ranges],
        },
        then=[("neighbours", {"start": r.start, "stop": r.stop}) for r in ranges],
    )


def _neighbours(domain: Domain, so_far: Published, start: int, stop: int) -> Outcome:
    matrix = Memberships.from_arrays(so_far.arrays)
    if start == 0:  # Here, where no other job waits for it.
        sizes = np.diff(so_far.arrays["member_starts"])
        note_likeness(domain, so_far.arrays["member_people"], np.arange(len(sizes)).repeat(sizes))
    found = matrix.neighbours(
        STORED_MEASURES, KEPT_NEIGHBOURS, domain.min_overlap, range(start, stop)
    )
    return Outcome(
        {
            f"best_{column}_{start}": np.stack([getattr(found[m], column) for m in STORED_MEASURES])
            for column in Neighbours._fields
        }
    )


def _text(domain: Domain, so_far: Published) -> Outcome:
    texts = {row[0]: row[1:] for row in domain.listed().values_list("pk", "title", TEXT_AND_TAGS)}
    return Outcome(
        TextIndex.fit([texts.get(pk, ("", "")) for pk in so_far.arrays["items"].tolist()]).arrays()
    )


RELATED = Recipe(
    "related",
    1,
    {"snapshot": _snapshot, "read": _read, "join": _join, "neighbours": _neighbours, "text": _text},
)


def stored_row(part: Published, item: int, measure: str) -> Neighbours:
    """The best neighbours of the item at this position, as the build found them, padded."""
    starts = part.details["starts"]
    start = starts[bisect_right(starts, item) - 1]
    row = (STORED_MEASURES.index(measure), item - start)
    return Neighbours(*(part.arrays[f"best_{c}_{start}"][row] for c in Neighbours._fields))


def rows_holding(part: Published, item_id: int, depth: int) -> list[int]:
    """The ids of the items that have this one among their first neighbours, by any measure."""
    ids = part.arrays["items"]
    position = position_of(ids, item_id)
    if position is None:
        return []
    shards = (part.arrays[f"best_items_{start}"] for start in part.details["starts"])
    holding = [(best[:, :, :depth] == position).any(axis=(0, 2)) for best in shards]
    return ids[np.concatenate(holding)].tolist()


def position_of(ids: np.ndarray, wanted: int) -> int | None:
    """Where an id is among a part's sorted ids, if it is there."""
    position = int(ids.searchsorted(wanted))
    return position if position < len(ids) and ids[position] == wanted else None
