"""The `related` part: the membership matrix, each item's best neighbours, and a text index."""

from bisect import bisect_right

import numpy as np

from recommender.algorithms import STORED_MEASURES, Memberships, Neighbours, TextIndex
from recommender.builds import snapshot
from recommender.builds.likeness import note_likeness
from recommender.builds.link_signals import any_links
from recommender.builds.parts import Outcome, Recipe
from recommender.builds.store import Published
from recommender.builds.training import listed_ids
from recommender.models import Domain

KEPT_NEIGHBOURS = 50
MEMBERSHIPS_PER_JOB = 1_000_000
MAX_JOBS = 16


def _snapshot(domain: Domain, so_far: Published) -> Outcome:
    ids = listed_ids(domain)
    taken = snapshot.take(domain, ids)
    note_likeness(domain, taken)
    shape = (len(taken.people), len(ids))
    matrix = Memberships.from_pairs(taken.person, taken.item, shape, taken.activity)
    ranges = matrix.ranges(min(MAX_JOBS, 1 + len(taken.item) // MEMBERSHIPS_PER_JOB))
    return Outcome(
        arrays={"items": ids, "people": taken.people, **matrix.arrays()},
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
        then=[("text", {}), *[("neighbours", {"start": r.start, "stop": r.stop}) for r in ranges]],
    )


def _neighbours(domain: Domain, so_far: Published, start: int, stop: int) -> Outcome:
    matrix = Memberships.from_arrays(so_far.arrays)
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
    texts = {row[0]: row[1:] for row in domain.listed().values_list("pk", "title", "text")}
    return Outcome(
        TextIndex.fit([texts.get(pk, ("", "")) for pk in so_far.arrays["items"].tolist()]).arrays()
    )


RELATED = Recipe("related", 1, {"snapshot": _snapshot, "neighbours": _neighbours, "text": _text})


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
