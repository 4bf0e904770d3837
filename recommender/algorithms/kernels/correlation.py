"""Each item's most correlated items, over the people who rated both.

A pair is summed once, under its earlier item, and then offered to both. Each item collects offers
in a buffer; a full buffer drops its weaker ones, and raises the bar for the rest.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import float32, int32, int64, uint32, uint64

from .intrinsics import add_four, prefetch
from .running import aligned_zeros, kernel, step

# An offer is one integer: the weight's size, then the item (earlier is better), then the sign.
SIZE_STEPS = float(1 << 30)
ITEM_MASK = (1 << 31) - 1
BUFFER_PER_NEIGHBOUR = 4
SCAN_PER_PRODUCT = 2  # cells that can be scanned in the time it takes to revisit one product
LOOKAHEAD = 6


class Ratings(NamedTuple):
    ends: np.ndarray  # by person
    cursors: np.ndarray  # by person: their first rating of an item that is still to be visited
    items: np.ndarray
    residuals: np.ndarray
    rater_starts: np.ndarray  # by item
    raters: np.ndarray


class Offers(NamedTuple):
    keys: np.ndarray  # a row per item
    counts: np.ndarray
    bars: np.ndarray


def correlated_items(
    residuals: Any, k: int, shrinkage: float, min_overlap: int, disagreement: bool
) -> tuple[np.ndarray, np.ndarray]:
    """(items, k) neighbours and weights, in no order. Padding is item 0 at weight 0.

    Over n shared raters, the weight is n / (n + shrinkage) · Σ x y / sqrt(Σ x² Σ y²).
    """
    items, by_item = residuals.shape[1], residuals.tocsc()
    ratings = Ratings(
        residuals.indptr[1:].astype(np.uint32),
        residuals.indptr[:-1].astype(np.uint32),
        residuals.indices.astype(np.uint32),
        residuals.data,
        by_item.indptr.astype(np.uint32),
        by_item.indices.astype(np.uint32),
    )
    keys = np.empty((items, BUFFER_PER_NEIGHBOUR * k), np.int64)
    offers = Offers(keys, np.zeros(items, np.int32), np.full(items, (1 << 32) - 1))
    scratch = aligned_zeros(4 * items, np.float32), np.empty(items + 1, np.uint32)
    neighbours, weights = np.zeros((items, k), np.int32), np.zeros((items, k), np.float32)
    rule = float(shrinkage), float(min_overlap), bool(disagreement)
    _correlate(ratings, *scratch, offers, *rule, neighbours, weights)
    return neighbours, weights


@kernel
def _correlate(
    ratings: Ratings,
    sums: np.ndarray,
    touched: np.ndarray,
    offers: Offers,
    shrinkage: float,
    min_overlap: float,
    disagreement: bool,
    neighbours: np.ndarray,
    weights: np.ndarray,
) -> None:
    items, k = neighbours.shape
    for item in range(items):
        products = _add_products(ratings, item, sums)
        for i in range(_find_touched(ratings, item, products, sums, touched)):
            other = touched[i]
            cell = sums[4 * int64(other) :]
            overlap, norms = abs(cell[3]), float(cell[1]) * cell[2]
            weight = cell[0] * overlap / ((overlap + shrinkage) * np.sqrt(norms) + 1e-30)
            cell[0] = cell[1] = cell[2] = cell[3] = 0
            size = (abs(weight) if disagreement else max(weight, 0.0)) * (overlap >= min_overlap)
            key = int64(size * SIZE_STEPS) << 32 | (weight < 0)
            _offer(offers, uint32(item), key | (ITEM_MASK - int64(other)) << 1, k)
            _offer(offers, other, key | (ITEM_MASK - item) << 1, k)
        if offers.counts[item] > k:
            _keep_best(offers, uint32(item), k, k)
        for i in range(offers.counts[item]):
            key = offers.keys[item, i]
            neighbours[item, i] = ITEM_MASK - (key >> 1 & ITEM_MASK)
            weights[item, i] = (key >> 32) * (1 - 2 * (key & 1)) / SIZE_STEPS


@step
def _add_products(ratings: Ratings, item: int, sums: np.ndarray) -> int:
    """Add (x y, x², y², 1) for each later item of each rater, and say how many there were."""
    products = 0
    for i in range(ratings.rater_starts[item], ratings.rater_starts[item + 1]):
        ahead = min(i + LOOKAHEAD, len(ratings.raters) - 1)
        soon = ratings.cursors[ratings.raters[ahead]]
        prefetch(ratings.items, int64(soon))
        prefetch(ratings.residuals, int64(soon))
        person = ratings.raters[i]
        own, end = uint64(ratings.cursors[person]), uint64(ratings.ends[person])
        ratings.cursors[person] += 1
        x = ratings.residuals[own]
        for at in range(own + uint64(1), end):
            y = ratings.residuals[at]
            add_four(sums, 4 * int64(ratings.items[at]), x * y, x * x, y * y, float32(1))
        products += int64(end - own) - 1
    return products


@step
def _find_touched(
    ratings: Ratings, item: int, products: int, sums: np.ndarray, touched: np.ndarray
) -> int:
    """List the items with a sum, by a scan or by revisiting the raters, whichever is shorter."""
    found, items = 0, len(sums) // 4
    if items - item <= SCAN_PER_PRODUCT * products:
        for other in range(item + 1, items):
            touched[uint32(found)] = other
            found += sums[uint64(4 * other + 3)] > 0
        return found
    for i in range(ratings.rater_starts[item], ratings.rater_starts[item + 1]):
        person = ratings.raters[i]
        for at in range(ratings.cursors[person], ratings.ends[person]):
            touched[uint32(found)] = ratings.items[at]
            overlap = uint64(4 * int64(ratings.items[at]) + 3)
            found += sums[overlap] > 0
            sums[overlap] = -abs(sums[overlap])  # so that it is listed once
    return found


@step
def _offer(offers: Offers, item: int, key: int, k: int) -> None:
    count = offers.counts[item]
    offers.keys[item, uint32(count)] = key
    count += key > offers.bars[item]
    offers.counts[item] = count
    if count == offers.keys.shape[1]:
        _keep_best(offers, item, k, k + k // 4)


@step
def _keep_best(offers: Offers, item: int, least: int, most: int) -> None:
    """Bisect for a bar that this many of the keys pass. Counting is vectorised, unlike sorting."""
    keys = offers.keys[item][: offers.counts[item]]
    low = high = offers.bars[item]
    for i in range(len(keys)):
        high = max(high, keys[i])
    while True:
        bar, passing = low + (high - low) // 2, 0
        for i in range(len(keys)):
            passing += keys[i] > bar
        if least <= passing <= most:
            break
        low, high = (bar, high) if passing > most else (low, bar)
    kept = 0
    for i in range(len(keys)):
        keys[uint32(kept)] = key = keys[i]
        kept += key > bar
    offers.counts[item], offers.bars[item] = int32(kept), bar
