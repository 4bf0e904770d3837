"""Step one for a base: how many of its members hold each label."""

from typing import NamedTuple, Self

import numpy as np
from numba import int64, uint32

from ..layout import OVERRUN, Layout
from .intrinsics import LANES, clear_lanes, copy_lanes, lanes_above, lowest_bit, prefetch
from .running import aligned_zeros, step

BATCH = 4096  # labels gathered before they are counted: few enough to stay in the first cache
AHEAD = 16  # members whose rows are on their way from memory


class Counters(NamedTuple):
    """One thread's counters, by label, in blocks of `LANES`. All are zero between bases."""

    narrow: np.ndarray  # for a base too small to overflow them: a quarter as much to scan
    wide: np.ndarray
    batch: np.ndarray
    touched: np.ndarray  # by block
    touched_starts: np.ndarray
    all_starts: np.ndarray

    @classmethod
    def of(cls, layout: Layout) -> Self:
        starts = np.arange(0, len(layout.label_sizes), LANES, dtype=np.uint32)
        return cls(
            aligned_zeros(len(starts) * LANES, np.uint8),
            aligned_zeros(len(starts) * LANES, np.uint32),
            aligned_zeros(BATCH + OVERRUN, np.uint32),
            aligned_zeros(-(-len(starts) // LANES) * LANES, np.uint8),
            np.empty_like(starts),
            starts,
        )


@step
def count(layout: Layout, item: int, counts: np.ndarray, batch: np.ndarray) -> int:
    """Add one to `counts` for each label of each member, and return how many that made.

    Rows are copied end to end, a fixed width at a time, and counted in one long loop. A loop per
    row took twice as long: the processor cannot predict where it ends.
    """
    people, starts, held = layout.member_people, layout.held_starts, layout.held_labels
    last = len(people) - 1
    total = gathered = 0
    for i in range(layout.member_starts[item], layout.member_starts[item + 1]):
        prefetch(starts, people[uint32(min(i + 2 * AHEAD, last))])
        coming = starts[uint32(people[uint32(min(i + AHEAD, last))])]
        for line in range(4):
            prefetch(held, coming + 16 * line)
        person = uint32(people[uint32(i)])
        at, end = int64(starts[person]), int64(starts[uint32(person + 1)])
        total += end - at
        while at < end:
            if gathered >= BATCH:
                _add(batch, gathered, counts)
                gathered = 0
            copy_lanes(held, at, batch, gathered)
            gathered += min(end - at, OVERRUN)
            at += OVERRUN
    _add(batch, gathered, counts)
    return total


@step
def blocks_above(
    threshold: int, first_label: int, counts: np.ndarray, counted: int, counters: Counters
) -> tuple[np.ndarray, int, int]:
    """The starts of the blocks, from `first_label`'s on, that may hold a count over `threshold`.

    Returns an array, and the range of it to read. Scanning every block for every base would be
    quadratic in the number of items, so a small base looks up its own labels instead.
    """
    everything = counters.all_starts
    if counted > min(BATCH, len(everything) if threshold else len(everything) // 8):
        return everything, first_label // LANES, len(everything)
    for i in range(counted):
        label = counters.batch[i]
        wanted = (counts[label] > threshold) & (label >= first_label)
        counters.touched[uint32(label // LANES)] |= wanted
    found = 0
    for first in range(0, len(counters.touched), LANES):
        mask = lanes_above(counters.touched, first, 0)
        if mask:
            clear_lanes(counters.touched, first)
        while mask:
            counters.touched_starts[uint32(found)] = (first + lowest_bit(mask)) * LANES
            mask &= mask - 1
            found += 1
    return counters.touched_starts, 0, found


@step
def clear(counts: np.ndarray, counted: int, counters: Counters) -> None:
    if counted > min(BATCH, 2 * len(counters.all_starts)):
        for i in range(len(counts)):
            counts[i] = 0
    else:
        for i in range(counted):
            counts[counters.batch[i]] = 0


@step
def _add(batch: np.ndarray, length: int, counts: np.ndarray) -> None:
    for i in range(length):
        counts[batch[i]] += 1
