"""How alike a catalogue's items are, in who holds them."""

import numpy as np

from recommender.algorithms.shares import Z


def likeness(person: np.ndarray, item: np.ndarray) -> tuple[float, float] | None:
    """The mean of |A ∩ B| / sqrt(|A| |B|) over all pairs of held items, and its 95% margin.

    The arrays have one entry per membership. Summing by person first spares forming the pairs.
    """
    sizes = np.bincount(item)
    held = np.count_nonzero(sizes)
    if held < 2:
        return None
    weights = 1 / np.sqrt(sizes[item])
    others = np.bincount(person, weights)[person] - weights
    means = np.bincount(item, weights * others)[sizes > 0] / (held - 1)
    # Each pair is in two items' means, which doubles the standard error (Hoeffding, 1948).
    return float(means.mean()), float(Z * 2 * means.std(ddof=1) / np.sqrt(held))
