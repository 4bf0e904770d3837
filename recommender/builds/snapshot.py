"""Reading a catalogue's memberships into arrays."""

from typing import NamedTuple

import numpy as np

from recommender.models import Signal
from recommender.sql import Among, packed


class Snapshot(NamedTuple):
    """The sorted ids of the people, and one entry per membership in the other arrays."""

    people: np.ndarray
    # Positions in `people`, and in the ids of the items that were asked for.
    person: np.ndarray
    item: np.ndarray
    # None when nobody has any.
    activity: np.ndarray | None


def take(signal: Signal, item_ids: np.ndarray) -> Snapshot:
    """The memberships of the items with these sorted ids."""
    rows = signal.rows().filter(**{f"{signal.item}__in": Among(item_ids.tolist())})
    items, people = packed(rows, signal.item, **{signal.person: np.int64})

    # Most memberships have no activity, so it is read apart, from a far smaller index.
    active = rows.filter(**{f"{signal.activity}__gt": 0})
    their_items, their_people, amounts = packed(
        active, signal.item, **{signal.person: np.int64, signal.activity: np.float32}
    )
    activity = None
    if len(amounts):
        activity = np.zeros(len(items), np.float32)
        _, here, there = np.intersect1d(
            items << 32 | people, their_items << 32 | their_people, True, return_indices=True
        )
        activity[here] = amounts[there]

    person_ids = np.flatnonzero(np.bincount(people))
    return Snapshot(
        person_ids, _positions(person_ids, people), _positions(item_ids, items), activity
    )


def _positions(ids: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """`searchsorted` by table look-up, which is ten times faster for millions of ids."""
    table = np.zeros(ids.max(initial=0) + 1, np.int32)
    table[ids] = np.arange(len(ids))
    return table[wanted]
