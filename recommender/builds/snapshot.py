"""Reading a catalogue's memberships into arrays."""

from typing import NamedTuple

import numpy as np

from recommender.algorithms import lookup
from recommender.builds import signals
from recommender.models import Domain
from recommender.sql import Among, packed


class Snapshot(NamedTuple):
    """The sorted ids of the people, and one entry per membership in the other arrays."""

    people: np.ndarray
    # Positions in `people`, and in the ids of the items that were asked for.
    person: np.ndarray
    item: np.ndarray
    # None when nobody has any.
    activity: np.ndarray | None


class Joins(NamedTuple):
    """One entry per membership."""

    # Ids.
    person: np.ndarray
    item: np.ndarray
    activity: np.ndarray | None


def take(domain: Domain, item_ids: np.ndarray) -> Snapshot:
    joins = read(domain, item_ids)
    return positioned(joins.person, lookup.positions(item_ids, joins.item), joins.activity)


def read(domain: Domain, item_ids: np.ndarray) -> Joins:
    """The memberships of the items with these sorted ids or, lacking those, their likes."""
    signal = domain.memberships
    if signal is None:
        liked = signals.of_items(domain, item_ids).liked(signals.scale_of(domain))
        return Joins(liked.person, liked.item, liked.amount)
    rows = signal.rows().filter(**{f"{signal.item}__in": Among(item_ids.tolist())})
    items, people = packed(rows, signal.item, **{signal.person: np.int64})
    if not signal.value:
        return Joins(people, items, None)

    # Most memberships have no activity, so it is read apart, from a far smaller index.
    active = rows.filter(**{f"{signal.value}__gt": 0})
    their_items, their_people, amounts = packed(
        active, signal.item, **{signal.person: np.int64, signal.value: np.float32}
    )
    activity = None
    if len(amounts):
        activity = np.zeros(len(items), np.float32)
        _, here, there = np.intersect1d(
            items << 32 | people, their_items << 32 | their_people, True, return_indices=True
        )
        activity[here] = amounts[there]
    return Joins(people, items, activity)


def positioned(person_ids: np.ndarray, item: np.ndarray, activity: np.ndarray | None) -> Snapshot:
    people = lookup.distinct(person_ids)
    return Snapshot(people, lookup.positions(people, person_ids), item, activity)
