"""A ranker with one hidden layer, trained on lists with the softmax loss (ListNet; Cao, 2007)."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Self

import numpy as np

HIDDEN, STEPS, LISTS_PER_STEP = 16, 1200, 64
RATE, DECAY = 0.01, 1e-3
ABSENT = -1e30  # the logit of what cannot be chosen


class Network(NamedTuple):
    """relu(x · inner + bias) · outer + x · direct."""

    inner: np.ndarray
    bias: np.ndarray
    outer: np.ndarray
    direct: np.ndarray

    @classmethod
    def from_json(cls, lists: Mapping[str, Any]) -> Self:
        return cls(*(np.array(lists[name], np.float32) for name in cls._fields))

    def to_json(self) -> dict[str, Any]:
        return {name: array.tolist() for name, array in self._asdict().items()}

    def __call__(self, features: np.ndarray) -> np.ndarray:
        flat = features.reshape(-1, len(self.direct))
        return (self.hidden(flat) @ self.outer + flat @ self.direct).reshape(features.shape[:-1])

    def hidden(self, flat: np.ndarray) -> np.ndarray:
        return np.maximum(flat @ self.inner + self.bias, 0)


def trained(
    features: np.ndarray, targets: np.ndarray, is_item: np.ndarray, steps: int = STEPS
) -> Network:
    """By Adam, from (lists, items, features) and each item's share of its list's relevance.

    `is_item` is false for the padding of a short list.
    """
    random, width = np.random.default_rng(0), features.shape[2]
    lists = np.flatnonzero(targets.any(axis=1))
    sample = features[random.choice(lists, 1000)].reshape(-1, width).astype(np.float64)
    mean, spread = sample.mean(axis=0).astype("f4"), sample.std(axis=0).clip(min=0.05).astype("f4")
    inner = random.standard_normal((width, HIDDEN), np.float32) / width**0.5
    network = Network(inner, *(np.zeros(size, np.float32) for size in (HIDDEN, HIDDEN, width)))
    moments = [np.zeros((2, *array.shape), np.float32) for array in network]
    for step in range(1, steps + 1):
        batch = lists[random.integers(len(lists), size=LISTS_PER_STEP)]
        slopes = _slopes(network, (features[batch] - mean) / spread, targets[batch], is_item[batch])
        for array, slope, (first, second) in zip(network, slopes, moments, strict=True):
            slope += DECAY * array
            first += 0.1 * (slope - first)
            second += 0.01 * (slope**2 - second)
            array -= RATE * (1 - step / steps) * first / (np.sqrt(second / (1 - 0.99**step)) + 1e-8)
    # Fold the standardising in. What it adds to the direct path is the same for every item.
    inner = network.inner / spread[:, None]
    return Network(inner, network.bias - mean @ inner, network.outer, network.direct / spread)


def chances(logits: np.ndarray) -> np.ndarray:
    """The softmax of each row."""
    powers = np.exp(logits - logits.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)


def loss(logits: np.ndarray, targets: np.ndarray) -> float:
    """Cross-entropy, in nats per unit of relevance."""
    return float(-(targets * np.log(chances(logits) + 1e-30)).sum() / targets.sum())


def _slopes(
    network: Network, features: np.ndarray, targets: np.ndarray, is_item: np.ndarray
) -> Network:
    """The gradient of `loss`."""
    flat = features.reshape(-1, features.shape[2])
    hidden = network.hidden(flat)
    logits = (hidden @ network.outer + flat @ network.direct).reshape(targets.shape)
    logits[~is_item] = ABSENT
    errors = (chances(logits) * targets.sum(axis=1, keepdims=True) - targets).ravel()
    errors /= targets.sum()
    gated = (hidden > 0) * errors[:, None]
    return Network(
        flat.T @ gated * network.outer,
        gated.sum(axis=0) * network.outer,
        errors @ hidden,
        errors @ flat,
    )
