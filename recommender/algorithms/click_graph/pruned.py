"""SimRank for a graph of any size: each round keeps only each node's best few scores.

Only terms are ever dropped, so no score is higher than the exact one.
"""

from functools import partial
from typing import Any, NamedTuple

import numpy as np

from .. import ragged
from ..kernels.running import kernel, share_out, step
from ..neighbours import NO_ITEM, NO_OVERLAP, NO_SCORE, Neighbours
from .walks import Walk, evidence_of

ROWS_PER_JOB = 8192
# A row follows this many times `keep` of the other side's nodes, and as many edges into each.
REACH = 4
# A term is dropped if it is under this share of the row's largest.
FAINT = 1e-3


class Rows(NamedTuple):
    starts: np.ndarray
    columns: np.ndarray
    values: np.ndarray


def pruned_neighbours(
    walk: Walk, decay: float, rounds: int, evidence: bool, keep: int, k: int
) -> Neighbours:
    """A side's scores follow from the other's of the round before, so the sides take turns."""
    sides = [(_rows(steps), _strongest_first(steps.T.tocsr())) for steps in walk]
    scores = Neighbours.unfilled(walk.out.shape[1 - (rounds - 1) % 2], 0)
    weights = evidence_of(np.arange(32)) if evidence else np.ones(1, np.float32)
    for left in reversed(range(rounds)):
        steps, arrivals = sides[left % 2]
        count = len(steps.starts) - 1
        earlier, scores = scores, Neighbours.unfilled(count, keep if left else k)
        by_common = decay * (np.ones(1, np.float32) if left else weights)
        job = partial(_run, steps, arrivals, earlier, by_common, REACH * keep, scores)
        share_out(job, range(0, count, ROWS_PER_JOB))
    return scores


def _rows(matrix: Any) -> Rows:
    return Rows(matrix.indptr.astype(np.int32), matrix.indices.astype(np.int32), matrix.data)


def _strongest_first(matrix: Any) -> Rows:
    starts, columns, values = _rows(matrix)
    order = ragged.best_first(values)
    order = order[ragged.stable_order(np.arange(len(starts) - 1).repeat(np.diff(starts))[order])]
    return Rows(starts, columns[order], values[order])


def _run(
    steps: Rows,
    arrivals: Rows,
    earlier: Neighbours,
    by_common: np.ndarray,
    reach: int,
    into: Neighbours,
    first: int,
) -> None:
    size = max(len(steps.starts), len(arrivals.starts))
    scratch = np.zeros(size, np.float32), np.zeros(size, np.int32), np.zeros(size, np.int32)
    followed = np.empty(reach, np.int32), np.empty(reach, np.float32)
    rows = [table[first : first + ROWS_PER_JOB] for table in into]
    _round(first, *steps, *arrivals, *earlier[:2], by_common, *scratch, *followed, *rows)


@kernel
def _round(  # type: ignore[no-untyped-def]
    first, starts, columns, values, in_starts, in_rows, in_values, alike, likeness, by_common,
    sums, touched, common, followed, strengths, nodes, scores, overlaps,
):  # fmt: skip
    """Rows of C W S Wᵀ from `first` on. `sums` and `common` are left as they came: all zero."""
    for place in range(len(nodes)):
        row, count = first + place, 0
        for edge in range(starts[row], starts[row + 1]):
            node, weight = columns[edge], values[edge]
            count = _add(sums, touched, count, node, weight)
            for other in range(alike.shape[1]):
                if alike[node, other] == NO_ITEM:
                    break
                term = weight * likeness[node, other]
                count = _add(sums, touched, count, alike[node, other], term)
        reached, largest = _take_best(sums, touched, count, followed, strengths), 0.0

        for at in range(reached):
            edge = in_starts[followed[at]]
            edge += in_rows[edge] == row
            if edge < in_starts[followed[at] + 1]:
                largest = max(largest, strengths[at] * in_values[edge])
        count = 0
        for at in range(reached):
            start = in_starts[followed[at]]
            for edge in range(start, min(in_starts[followed[at] + 1], start + len(followed))):
                term = strengths[at] * in_values[edge]
                if term < FAINT * largest:
                    break
                if in_rows[edge] != row:
                    count = _add(sums, touched, count, in_rows[edge], term)

        for edge in range(starts[row], starts[row + 1]):
            start = in_starts[columns[edge]]
            for at in range(start, min(in_starts[columns[edge] + 1], start + len(followed))):
                common[in_rows[at]] += sums[in_rows[at]] > 0
        for at in range(count):
            sums[touched[at]] *= by_common[min(common[touched[at]], len(by_common) - 1)]
        found = _take_best(sums, touched, count, nodes[place], scores[place])
        for at in range(found):
            overlaps[place, at] = common[nodes[place, at]]
        for at in range(found, nodes.shape[1]):
            nodes[place, at], scores[place, at], overlaps[place, at] = NO_ITEM, NO_SCORE, NO_OVERLAP
        for at in range(count):
            common[touched[at]] = 0


@step
def _add(sums: np.ndarray, touched: np.ndarray, count: int, node: int, term: float) -> int:
    before = sums[np.uint32(node)]
    sums[np.uint32(node)] = before + term
    touched[np.uint32(count)] = node
    return count + (before == 0 and term > 0)


@step
def _take_best(
    sums: np.ndarray, touched: np.ndarray, count: int, nodes: np.ndarray, best: np.ndarray
) -> int:
    """Move the largest of the touched sums into `nodes` and `best`, unsorted. Clears them all."""
    kept = min(count, len(nodes))
    for at in range(kept):
        nodes[at], best[at] = touched[at], sums[touched[at]]
    if count > kept:
        for at in range(kept // 2 - 1, -1, -1):
            _sift(nodes, best, at, nodes[at], best[at])
        for at in range(kept, count):
            if sums[touched[at]] > best[0]:
                _sift(nodes, best, 0, touched[at], sums[touched[at]])
    for at in range(count):
        sums[touched[at]] = 0
    return kept


@step
def _sift(nodes: np.ndarray, heap: np.ndarray, at: int, node: int, value: float) -> None:
    """Put the value at or below `at`, in a heap with its smallest on top."""
    place = int(at)
    while 2 * place + 1 < len(heap):
        left = 2 * place + 1
        right = min(left + 1, len(heap) - 1)
        child = right if heap[right] < heap[left] else left
        if heap[child] >= value:
            break
        nodes[place], heap[place] = nodes[child], heap[child]
        place = child
    nodes[place], heap[place] = node, value
