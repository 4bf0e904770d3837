"""A model that is made of others."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np

from .base import Model
from .inputs import Matrix, Side
from .registry import MEMBERS


class Blend(Model):
    """`tuning["members"]` has each member's config. Their arrays are kept under their names."""

    hides_small_groups = True

    def __init__(self, tuning: Mapping[str, Any]) -> None:
        self.tuning = tuning
        self._weights: dict[str, float] = tuning["weights"]

    @cached_property
    def members(self) -> dict[str, Model]:
        return {
            name: MEMBERS[name].restore(config, _under(f"{name}.", self.fitted))
            for name, config in self.tuning["members"].items()
        }

    def _fit(self, matrix: Matrix, side: Side) -> None:
        for name, config in self.tuning["members"].items():
            arrays = MEMBERS[name](**config).fit(matrix, side).arrays()
            self.fitted.update((f"{name}.{key}", array) for key, array in arrays.items())


def _under(prefix: str, arrays: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
    return {key.removeprefix(prefix): arrays[key] for key in arrays if key.startswith(prefix)}
