"""The largest items' overlaps with every label. They are saved, being slow to count on demand."""

import numpy as np

from .layout import Layout

KEY = "hub_overlaps"
SMALLEST = 1000  # members


def table_of(layout: Layout) -> np.ndarray:
    """A row per hub, largest first: as many as fit in half the room that the members take."""
    from .kernels.related import all_overlaps

    room = len(layout.member_people) // max(2 * len(layout.label_items), 1)
    largest = layout.label_items[layout.label_sizes >= SMALLEST][::-1]
    return all_overlaps(layout, largest[:room])


def row_of(item: int, layout: Layout, table: np.ndarray) -> np.ndarray | None:
    place = len(layout.item_labels) - 1 - layout.item_labels[item]
    return table[place] if place < len(table) else None
