"""The best neighbours of many items, under several measures, in one threaded pass."""

from itertools import pairwise

import numpy as np

from ..layout import OVERRUN, Layout
from ..measures import STORED_MEASURES
from ..neighbours import Neighbours
from .counting import BATCH, Counters, clear, count
from .formulas import PLACES
from .running import kernel, run_all, step, thread_count
from .selection import Keys, select
from .shortlist import Base, Findings, Shortlist, arrange, scan

CHUNKS_PER_THREAD = 24
SMALLEST_CHUNK = 50_000  # in members
MEMBERS_PER_ROW = 200  # choosing a row's best costs about as much as counting this many members
NARROW_LIMIT = np.iinfo(np.uint8).max


def equal_ranges(layout: Layout, items: range, count: int) -> list[range]:
    if not items:
        return []
    sizes = np.diff(layout.member_starts[items.start : items.stop + 1])
    work = sizes.astype(np.int64) + MEMBERS_PER_ROW
    done, count = work.cumsum(), min(count, len(items))
    cuts = np.searchsorted(done - work // 2, done[-1] * np.arange(1, count) // count)
    return [items[a:b] for a, b in pairwise(sorted({0, *cuts.tolist(), len(items)}))]


def best_neighbours(
    layout: Layout,
    population: int,
    names: list[str],
    k: int,
    min_overlap: int,
    items: range,
    threads: int | None,
) -> tuple[dict[str, Neighbours], np.ndarray]:
    """Also returns the rows that it left unfilled, having more candidates than a key has places."""
    threads = thread_count(threads)
    measures = np.array([STORED_MEASURES.index(name) for name in names])
    out = Neighbours.unfilled(len(names), len(items), k)
    left = np.zeros(len(items), bool)
    joins = int(layout.member_starts[items.stop] - layout.member_starts[items.start])
    worthwhile = (joins + MEMBERS_PER_ROW * len(items)) // SMALLEST_CHUNK + 1
    chunks = iter(equal_ranges(layout, items, min(threads * CHUNKS_PER_THREAD, worthwhile)))
    base = Base(0, population, min(k, len(layout.label_sizes)), min_overlap)

    def work(_: int) -> None:
        shortlist = Shortlist.of(layout)
        scratch = Counters.of(layout), Findings.of(layout), shortlist, Keys.like(shortlist)
        for chunk in chunks:
            _fill(layout, base, measures, chunk.start, chunk.stop, items.start, *scratch, out, left)

    if names:
        run_all(work, range(min(threads, worthwhile)))
    found = {name: Neighbours(*(table[i] for table in out)) for i, name in enumerate(names)}
    return found, left.nonzero()[0]


def all_overlaps(layout: Layout, items: np.ndarray) -> np.ndarray:
    """Each of these items' overlap with every label."""
    table = np.zeros((len(items), len(layout.label_sizes)), np.uint32)
    rows = iter(range(len(items)))

    def work(_: int) -> None:
        batch = np.empty(BATCH + OVERRUN, np.uint32)
        for row in rows:
            _count_row(layout, items[row], table[row], batch)

    run_all(work, range(thread_count(None)))
    return table.view(np.int32)


@kernel
def _count_row(layout: Layout, item: int, counts: np.ndarray, batch: np.ndarray) -> None:
    count(layout, item, counts, batch)


@kernel
def _fill(
    layout: Layout,
    settings: Base,
    measures: np.ndarray,
    start: int,
    stop: int,
    first_item: int,
    counters: Counters,
    findings: Findings,
    shortlist: Shortlist,
    keys: Keys,
    out: Neighbours,
    left: np.ndarray,
) -> None:
    for item in range(start, stop):
        size = layout.member_starts[item + 1] - layout.member_starts[item]
        base = Base(size, settings.population, settings.k, settings.min_overlap)
        if size <= NARROW_LIMIT:
            found, corners = _find(layout, item, base, counters.narrow, counters, findings)
        else:
            found, corners = _find(layout, item, base, counters.wide, counters, findings)
        arrange(layout, findings, found, corners, shortlist)
        row = item - first_item
        if found + corners > PLACES:
            left[row] = True
            continue
        for i in range(len(measures)):
            best = Neighbours(out.items[i, row], out.scores[i, row], out.overlaps[i, row])
            select(measures[i], base, shortlist, found, corners, keys, best)


@step
def _find(
    layout: Layout, item: int, base: Base, counts: np.ndarray, counters: Counters, out: Findings
) -> tuple[int, int]:
    counted = count(layout, item, counts, counters.batch)
    counts[layout.item_labels[item]] = 0
    found = scan(counts, counted, counters, layout.label_sizes, base, out)
    clear(counts, counted, counters)
    return found
