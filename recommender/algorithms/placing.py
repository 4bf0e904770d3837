"""Laying out a small graph on a wall of bricks. Each node has its own brick, so none overlap."""

from functools import cache

import numpy as np

# In brick widths: how far apart the most and the least similar pair would like to be.
NEAREST, FARTHEST = 0.7, 3.0
# A tie is strong if it has these shares of its node's, and of the graph's, highest similarity.
OF_NODE, OF_GRAPH = 0.7, 0.15
EDGES_EACH = 2


def places(similar: np.ndarray, width: int, height: int, aspect: float) -> list[tuple[int, int]]:
    """A (column, row) for each node. A brick spans two columns, and rows are staggered by one.

    The first node takes the middle. Each of the others then takes the free brick with the least
    stress, Σ (distance / wanted distance - 1)², to those before it. A row is `aspect` bricks high.
    """
    bricks, terms, off_centre = _wall(width, height, aspect)
    count = len(similar)
    if count > len(bricks):
        raise ValueError(f"{count} nodes do not fit on {len(bricks)} bricks.")
    # By rank, since similarities of different kinds have no common scale.
    flat = np.sort(similar, axis=None)
    nearness = 1 / (FARTHEST - (FARTHEST - NEAREST) * flat.searchsorted(similar) / len(flat))
    factors = np.stack([nearness**2, -2 * nearness], axis=2).reshape(count, -1)
    placed, cost, found = np.zeros((2 * count, len(bricks))), off_centre.copy(), []
    for node in range(count):
        brick = (factors[node] @ placed + cost).argmin()
        placed[2 * node : 2 * node + 2], cost[brick] = terms[brick], np.inf
        found.append(bricks[brick])
    left, top = min(x for x, _ in found), min(y for _, y in found)
    margin = (2 * width - 2 - max(x for x, _ in found) + left) // 2
    return [(x - left + margin, y - top) for x, y in found]


def edges(similar: np.ndarray, linked: np.ndarray) -> list[tuple[int, int]]:
    """Each node's strongest few ties, links first. All of them would hide the labels."""
    strong = np.maximum(OF_NODE * similar.max(axis=1, keepdims=True), OF_GRAPH * similar.max())
    strength = np.where(linked | (similar >= strong), similar + linked, 0)
    best = np.argsort(-strength, axis=1, kind="stable")[:, :EDGES_EACH].tolist()
    tied = strength.tolist()
    return sorted(
        {(min(a, b), max(a, b)) for a, row in enumerate(best) for b in row if tied[a][b] > 0}
    )


@cache
def _wall(
    width: int, height: int, aspect: float
) -> tuple[list[tuple[int, int]], np.ndarray, np.ndarray]:
    """The bricks; each one's squared and plain distances to all; and a slight pull inwards."""
    odd = (width - 1 + height // 2) % 2
    bricks = [(x, y) for y in range(height) for x in range((y + odd) % 2, 2 * width - 1, 2)]
    points = np.array(bricks) * (0.5, aspect)
    distances = np.linalg.norm(points[:, None] - points, axis=2)
    off_centre = np.linalg.norm(points - ((width - 1) / 2, height // 2 * aspect), axis=1)
    return bricks, np.stack([distances**2, distances], axis=1), 1e-3 * off_centre
