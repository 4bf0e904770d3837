"""The geometry of workflow_diagram.html: a workflow's steps in layers, from top to bottom."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from statistics import mean
from typing import NamedTuple

from recommender.flexrecs.drafts import Node

# In pixels. The labels are in a fixed-width font, so their widths are known.
LETTER, PADDING, HEIGHT, GAP, RISE, MARGIN = 8, 20, 42, 14, 30, 4
# A step, or the place where the line from a step passes a layer.
Place = tuple[str, int]


class Box(NamedTuple):
    node: Node
    x: int
    y: int
    width: int

    @property
    def middle(self) -> int:
        return self.x + self.width // 2


class Diagram(NamedTuple):
    boxes: list[Box]
    paths: list[str]
    width: int
    height: int


def diagram(nodes: Sequence[Node]) -> Diagram:
    layer, by_name = _layers(nodes), {node.name: node for node in nodes}
    # A line that skips layers takes a place in each, so that it never crosses a box.
    routes = [
        [
            *((source, n) for n in range(layer[source], layer[node.name])),
            (node.name, layer[node.name]),
        ]
        for node in nodes
        for source in node.inputs
        if layer[source] < layer[node.name]
    ]
    widths = {place: 0 for route in routes for place in route}
    for node in nodes:
        widths[node.name, layer[node.name]] = LETTER * max(map(len, node[:2])) + PADDING
    rows = _ordered(list(widths), routes)
    spans = [sum(widths[place] + GAP for place in row) - GAP for row in rows]
    middle, boxes = {}, {}
    for row, span in zip(rows, spans, strict=True):
        x = MARGIN + (max(spans) - span) // 2
        for place in row:
            middle[place] = x + widths[place] // 2
            if widths[place]:
                boxes[place[0]] = Box(by_name[place[0]], x, _top(place), widths[place])
            x += widths[place] + GAP
    return Diagram(
        [boxes[node.name] for node in nodes],
        [_path(route, middle) for route in routes],
        max(spans) + 2 * MARGIN,
        len(rows) * (HEIGHT + RISE) - RISE + 2 * MARGIN,
    )


def _layers(nodes: Sequence[Node]) -> dict[str, int]:
    """Each node lies just above the first that reads it, which keeps lines short."""
    height: dict[str, int] = defaultdict(int)
    placed = set()
    for node in reversed(nodes):
        placed.add(node.name)
        for source in set(node.inputs) - placed:
            height[source] = max(height[source], height[node.name] + 1)
    top = max(height[node.name] for node in nodes)
    return {node.name: top - height[node.name] for node in nodes}


def _ordered(places: list[Place], routes: list[list[Place]]) -> list[list[Place]]:
    """Each place moves towards the mean position of its neighbours, so that fewer lines cross."""
    rows = [[p for p in places if p[1] == n] for n in range(max(p[1] for p in places) + 1)]
    links = {link for route in routes for pair in pairwise(route) for link in (pair, pair[::-1])}
    near: dict[Place, list[Place]] = defaultdict(list)
    for place, other in links:
        near[place].append(other)
    for sweep in (rows[::-1], rows, rows[::-1]):
        for fixed, row in pairwise(sweep):
            at = {place: (n + 0.5) / len(fixed) for n, place in enumerate(fixed)}
            pull = {
                place: mean([at[p] for p in near[place] if p in at] or [(n + 0.5) / len(row)])
                for n, place in enumerate(row)
            }
            row.sort(key=pull.__getitem__)
    return rows


def _top(place: Place) -> int:
    return MARGIN + place[1] * (HEIGHT + RISE)


def _path(route: list[Place], middle: dict[Place, int]) -> str:
    parts = [f"M{middle[route[0]]} {_top(route[0]) + HEIGHT}"]
    for above, below in pairwise(route):
        x, y = middle[below], _top(below)
        bend = y - RISE // 2
        parts.append(f"V{y - RISE}C{middle[above]} {bend} {x} {bend - 4} {x} {y - 6}V{y}")
    return "".join(parts)
