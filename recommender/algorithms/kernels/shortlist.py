"""Step two for a base: drop the candidates that cannot be among the best `k` under any measure.

A candidate is beaten, under all six measures, by any earlier label (so no larger) with at least
its overlap, provided that the earlier one *wins*: shares more members than chance would give it.
Walking the labels in order, the overlap to exceed is therefore the `k`th largest among the winners
so far.

Each rise of that threshold marks a *corner*: an overlap and a size that `k` winners match or
better. If the corner would itself win, what it would score is a floor for the best `k`.
"""

from typing import NamedTuple, Self

import numpy as np
from numba import uint32, uint64

from ..layout import Layout
from .counting import Counters, blocks_above
from .intrinsics import LANES, bit_count, lanes_above, lowest_bit
from .running import aligned_zeros, step

ROUND = 24  # candidates found before the threshold is brought up to date
STRIDE = 4  # labels read from a mask at once, whether it has that many or not
VECTOR = 16  # scoring runs on past the end to a multiple of this, rather than finish one by one


class Base(NamedTuple):
    size: int
    population: int
    k: int
    min_overlap: int


class Shortlist(NamedTuple):
    """One thread's candidates by descending overlap, then ascending label; then the corners."""

    items: np.ndarray
    overlaps: np.ndarray
    sizes: np.ndarray

    @classmethod
    def of(cls, layout: Layout) -> Self:
        length = 2 * len(layout.label_sizes) + VECTOR
        return cls(*(aligned_zeros(length, kind) for kind in (np.int32, np.float64, np.float64)))


class Findings(NamedTuple):
    """One thread's notes while it scans."""

    labels: np.ndarray  # ascending
    overlaps: np.ndarray
    corner_sizes: np.ndarray
    corner_overlaps: np.ndarray
    winners: np.ndarray  # by overlap; zero between bases
    tally: np.ndarray  # likewise
    masks: np.ndarray  # of a round's blocks
    mask_starts: np.ndarray
    pending: np.ndarray  # a round's labels

    @classmethod
    def of(cls, layout: Layout) -> Self:
        items, largest = len(layout.label_sizes), int(layout.label_sizes.max(initial=0))
        by_label = [np.zeros(items + 1, np.uint32) for _ in range(4)]
        by_overlap = [np.zeros(largest + 1, np.uint32) for _ in range(2)]
        by_block = [np.zeros(ROUND + 1, np.int64) for _ in range(2)]
        pending = np.zeros(ROUND + LANES + STRIDE, np.uint32)
        return cls._make([*by_label, *by_overlap, *by_block, pending])


@step
def scan(
    counts: np.ndarray,
    counted: int,
    counters: Counters,
    sizes: np.ndarray,
    base: Base,
    out: Findings,
) -> tuple[int, int]:
    """Find the candidates and the corners, and return how many there are of each.

    The loops write always and advance sometimes, because a branch in them could not be predicted.
    """
    threshold = min(base.min_overlap - 1, base.size)
    starts, block, blocks = blocks_above(threshold, 0, counts, counted, counters)
    listed_for = threshold
    found = corners = above = 0
    while block < blocks:
        block, pending = _next_round(counts, threshold, starts, block, blocks, out)
        for i in range(pending):
            label = out.pending[i]
            overlap = min(counts[label], base.size)  # in bounds, even if a pair came twice
            expected = base.size * sizes[label]
            out.labels[uint32(found)], out.overlaps[uint32(found)] = label, overlap
            survives = overlap > threshold
            wins = survives & (overlap * base.population > expected)
            found += survives
            out.winners[uint32(overlap)] += wins
            above += wins
            if above >= base.k:
                while above >= base.k:
                    threshold += 1
                    above -= out.winners[threshold]
                out.corner_overlaps[corners], out.corner_sizes[corners] = threshold, sizes[label]
                corners += threshold * base.population > expected
        if threshold > 0 and listed_for == 0 and block < blocks:
            # Most candidates share one member. Once that is too few, most blocks can be skipped.
            starts, block, blocks = blocks_above(
                threshold, starts[block], counts, counted, counters
            )
            listed_for = threshold
    return found, corners


@step
def _next_round(
    counts: np.ndarray, threshold: int, starts: np.ndarray, block: int, blocks: int, out: Findings
) -> tuple[int, int]:
    """List the next labels with counts over the threshold. Returns the next block, and how many."""
    pending = masks = 0
    while block < blocks and pending < ROUND:
        start = starts[uint32(block)]
        mask = lanes_above(counts, start, threshold)
        out.masks[uint64(masks)], out.mask_starts[uint64(masks)] = mask, start
        masks += mask != 0
        pending += bit_count(mask)
        block += 1
    listed = 0
    for i in range(masks):
        mask, start, at = out.masks[i], out.mask_starts[i], listed
        listed += bit_count(mask)
        while at < listed:
            for lane in range(STRIDE):
                out.pending[uint64(at + lane)] = start + lowest_bit(mask)
                mask &= mask - 1
            at += STRIDE
    return block, pending


@step
def arrange(layout: Layout, findings: Findings, found: int, corners: int, out: Shortlist) -> None:
    """A counting sort by descending overlap, which also resets `findings` for the next base."""
    tally, largest = findings.tally, 0
    for i in range(found):
        tally[findings.overlaps[i]] += 1
        largest = max(largest, findings.overlaps[i])
    before = found
    for overlap in range(largest + 1):
        before -= tally[overlap]
        tally[overlap] = before
    for i in range(found):
        label, overlap = findings.labels[i], findings.overlaps[i]
        at = tally[overlap]
        tally[overlap] = at + 1
        out.items[at] = layout.label_items[label]
        out.overlaps[at], out.sizes[at] = overlap, layout.label_sizes[label]
    for i in range(corners):
        out.overlaps[found + i] = findings.corner_overlaps[i]
        out.sizes[found + i] = findings.corner_sizes[i]
    for overlap in range(largest + 1):
        tally[overlap] = findings.winners[overlap] = 0
