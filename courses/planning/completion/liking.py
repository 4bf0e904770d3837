"""How much a student would like each course, which the layers above know."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

# From course ids to 0..1. A course that is left out is neither liked nor disliked.
Liking = Callable[[Sequence[int]], Mapping[int, float]]

# Functions of a person's id and course ids. The last one that was appended is used.
LIKING: list[Callable[[int, Sequence[int]], Mapping[int, float]]] = []


def liking_of(person_id: int) -> Liking | None:
    return partial(LIKING[-1], person_id) if LIKING else None
