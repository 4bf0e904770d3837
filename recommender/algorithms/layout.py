"""The membership matrix in both directions, as the kernel and the NumPy row read it."""

from typing import NamedTuple

import numpy as np

from . import ragged

OVERRUN = 32  # `held_labels` ends with this many spare zeros, so rows can be read in whole vectors


class Layout(NamedTuple):
    """Every array is int32.

    An item's *label* is its place in ascending order of size, then of index. So a walk through
    the labels meets candidates in the order that breaks ties, and busy counters lie together.
    """

    member_starts: np.ndarray  # by item, into member_people
    member_people: np.ndarray
    held_starts: np.ndarray  # by person, into held_labels
    held_labels: np.ndarray
    item_labels: np.ndarray
    label_items: np.ndarray
    label_sizes: np.ndarray


def from_rows(
    starts: np.ndarray, items: np.ndarray, item_count: int, threads: int | None
) -> Layout:
    """From each person's items. Each item's members come out ascending."""
    from .kernels.grouping import Grouping, look_up

    by_item = Grouping(items, item_count, threads)
    labels, order, sizes = _labelling(by_item.sizes)
    members = by_item.rows(starts)
    held = look_up(labels, items, OVERRUN, threads)
    return Layout(by_item.starts, members, starts, held, labels, order, sizes)


def from_pairs(
    people: np.ndarray, items: np.ndarray, shape: tuple[int, int], threads: int | None
) -> Layout:
    from .kernels.grouping import Grouping, look_up

    by_person, by_item = Grouping(people, shape[0], threads), Grouping(items, shape[1], threads)
    labels, order, sizes = _labelling(by_item.sizes)
    held = by_person.arrange(look_up(labels, items, threads=threads), OVERRUN)
    members = by_item.arrange(people)
    return Layout(by_item.starts, members, by_person.starts, held, labels, order, sizes)


def _labelling(sizes: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    order = ragged.stable_order(sizes).astype(np.int32)
    labels = np.empty_like(order)
    labels[order] = np.arange(len(order))
    return labels, order, sizes[order]
