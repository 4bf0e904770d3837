"""The best neighbours of many items under several measures, in one pass."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numba import uint32, uint64

from .. import measures
from ..layout import Layout
from ..measures import STORED_MEASURES, idf, l1, l2, logodds, mi1, mi2, settled
from ..neighbours import NO_ITEM, NO_OVERLAP, NO_SCORE, Neighbours
from .intrinsics import LANES, clear_lanes, lanes_above, lowest_bit, prefetch
from .running import kernel, run_all, step, thread_count

for shared in (*measures.FORMULAS.values(), measures.information, settled):
    step(shared)


class Scratch(NamedTuple):
    narrow: np.ndarray
    wide: np.ndarray
    touched: np.ndarray
    labels: np.ndarray
    overlaps: np.ndarray
    beating: np.ndarray
    counts: np.ndarray
    grouped: np.ndarray
    group_overlaps: np.ndarray
    group_ends: np.ndarray
    keys: np.ndarray
    picks: np.ndarray


def equal_ranges(layout: Layout, items: range, count: int) -> list[range]:
    if not items:
        return []
    work = np.diff(layout.member_starts[items.start : items.stop + 1]).astype(np.int64) + 100
    done = work.cumsum()
    count = min(count, len(items))
    cuts = np.searchsorted(done - work // 2, done[-1] * np.arange(1, count) / count)
    return [items[a:b] for a, b in pairwise(sorted({0, *cuts.tolist(), len(items)}))]


def best_neighbours(
    layout: Layout,
    population: int,
    names: list[str],
    k: int,
    min_overlap: int,
    items: range,
    threads: int | None,
) -> dict[str, Neighbours]:
    threads = thread_count(threads)
    codes = np.array([STORED_MEASURES.index(name) for name in names])
    out = Neighbours(
        *(
            a.reshape(len(names), len(items), k)
            for a in Neighbours.unfilled(len(names) * len(items), k)
        )
    )
    n = len(layout.label_sizes)
    blocks = -(-n // LANES**2) * LANES
    largest = int(layout.label_sizes[-1]) if n else 0

    def job(part: range) -> None:
        z = lambda size, dtype=np.uint32: np.zeros(size, dtype)
        scratch = Scratch(
            z(blocks * LANES, np.uint8),
            z(blocks * LANES),
            z(blocks, np.uint8),
            z(n),
            z(n),
            z(largest + 2),
            z(largest + 2),
            z(n),
            z(n + 1),
            z(n + 1),
            z(k + 1, float),
            z(k + 1, np.int64),
        )
        _fill(
            layout, population, codes, min_overlap, part.start, part.stop, items.start, scratch, out
        )

    run_all(job, equal_ranges(layout, items, threads * 8), threads)
    return {name: Neighbours(*(a[i] for a in out)) for i, name in enumerate(names)}


@step
def _survivors(layout, item, population, k, min_overlap, counters, scratch):
    first, last = layout.member_starts[item], layout.member_starts[item + 1]
    people, starts, held, touched = (
        layout.member_people,
        layout.held_starts,
        layout.held_labels,
        scratch.touched,
    )
    end = len(people) - 1
    for i in range(first, last):
        prefetch(starts, people[uint32(min(i + 16, end))])
        ahead = starts[uint32(people[uint32(min(i + 8, end))])]
        prefetch(held, ahead)
        prefetch(held, ahead + 16)
        person = uint32(people[uint32(i)])
        for j in range(starts[person], starts[person + 1]):
            label = uint32(held[uint32(j)])
            counters[label] += 1
            touched[uint32(label // LANES)] = 1
    counters[layout.item_labels[item]] = 0
    size = last - first
    threshold, above, found = min(min_overlap - 1, size), 0, 0
    for base in range(0, len(touched), LANES):
        blocks = lanes_above(touched, base, 0)
        clear_lanes(touched, base)
        while blocks:
            start = (base + lowest_bit(blocks)) * LANES
            blocks &= blocks - 1
            lanes = lanes_above(counters, start, threshold)
            while lanes:
                label = uint32(start + lowest_bit(lanes))
                lanes &= lanes - 1
                overlap = counters[label]
                if overlap > threshold:
                    scratch.labels[uint32(found)] = label
                    scratch.overlaps[uint32(found)] = overlap
                    found += 1
                    if overlap * population > size * layout.label_sizes[label]:
                        scratch.beating[overlap] += 1
                        above += 1
                        while above >= k:
                            threshold += 1
                            above -= scratch.beating[threshold]
            clear_lanes(counters, start)
    return found


@step
def _group(found, scratch):
    counts = scratch.counts
    top = 0
    for i in range(found):
        counts[scratch.overlaps[i]] += 1
        top = max(top, scratch.overlaps[i])
    groups = total = 0
    for o in range(1, top + 1):
        count = counts[o]
        counts[o] = total
        total += count
        scratch.group_overlaps[groups] = o
        scratch.group_ends[groups] = total
        groups += count > 0
    for i in range(found):
        o = scratch.overlaps[i]
        scratch.grouped[counts[o]] = scratch.labels[i]
        counts[o] += 1
    for o in range(top + 1):
        counts[o] = scratch.beating[o] = 0
    return groups


@step
def _score(code, o, b, r, n):
    if code == 0:
        return l1(o, b, r, n)
    if code == 1:
        return l2(o, b, r, n)
    if code == 2:
        return mi1(o, b, r, n)
    if code == 3:
        return mi2(o, b, r, n)
    if code == 4:
        return idf(o, b, r, n)
    return logodds(o, b, r, n)


@step
def _select(code, groups, size, population, k, sizes, scratch):
    keys, picks = scratch.keys, scratch.picks
    kept = 0
    for g in range(groups - 1, -1, -1):
        o = scratch.group_overlaps[g]
        for i in range(scratch.group_ends[g - 1] if g else 0, scratch.group_ends[g]):
            label = scratch.grouped[i]
            key = settled(
                _score(code, float(o), float(size), float(sizes[label]), float(population))
            )
            if kept == k and key <= keys[k - 1]:
                if keys[k - 1] >= 0 or code != 3:
                    break
                continue
            at = kept
            while at > 0 and keys[uint64(at - 1)] < key:
                keys[uint64(at)] = keys[uint64(at - 1)]
                picks[uint64(at)] = picks[uint64(at - 1)]
                at -= 1
            keys[at] = key
            picks[at] = o << 32 | label
            kept = min(kept + 1, k)
    return kept


@kernel
def _fill(layout, population, codes, min_overlap, start, stop, offset, scratch, out):
    k = out.items.shape[2]
    for item in range(start, stop):
        size = layout.member_starts[item + 1] - layout.member_starts[item]
        if size <= 255:
            found = _survivors(layout, item, population, k, min_overlap, scratch.narrow, scratch)
        else:
            found = _survivors(layout, item, population, k, min_overlap, scratch.wide, scratch)
        groups = _group(found, scratch)
        row = item - offset
        for m in range(len(codes)):
            kept = _select(codes[m], groups, size, population, k, layout.label_sizes, scratch)
            for i in range(kept):
                out.items[m, row, i] = layout.label_items[uint32(scratch.picks[i])]
                out.scores[m, row, i] = scratch.keys[i]
                out.overlaps[m, row, i] = scratch.picks[i] >> 32
            for i in range(kept, k):
                out.items[m, row, i] = NO_ITEM
                out.scores[m, row, i] = NO_SCORE
                out.overlaps[m, row, i] = NO_OVERLAP
