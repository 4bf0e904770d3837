"""Who gets which pair of methods, and team draft (Radlinski, Kurup and Joachims, 2008)."""

from collections.abc import Sequence
from functools import cache
from hashlib import shake_128
from itertools import combinations
from typing import NamedTuple

# In place of an arm.
NOBODY = -1
# A bit for each round of the longest list.
COIN_BYTES = 64


class Assignment(NamedTuple):
    arms: tuple[int, int]
    # Bit n says which of the two picks first in round n.
    coins: int


def lot(salt: str, person: int, place: int = 0) -> int:
    """A large random number that is the same in every process."""
    return int.from_bytes(shake_128(f"{salt} {person} {place}".encode()).digest(COIN_BYTES + 8))


@cache
def pairs_of(arms: int) -> list[tuple[int, int]]:
    return list(combinations(range(arms), 2))


def assign(salt: str, person: int, place: int, arms: int) -> Assignment:
    pairs = pairs_of(arms)
    coins, pair = divmod(lot(salt, person, place), len(pairs))
    return Assignment(pairs[pair], coins)


def team_draft(lists: Sequence[Sequence[int]], coins: int, length: int) -> dict[int, int]:
    """The merged items in order, each with the side, 0 or 1, that picked it.

    In each round a coin says who goes first, and each side picks its best item that is left. A
    longer draft begins with the shorter one.
    """
    merged: dict[int, int] = {}
    left = [iter(lists[0]), iter(lists[1])]
    while len(merged) < length:
        before, first = len(merged), coins & 1
        coins >>= 1
        for side in (first, 1 - first):
            for item in left[side]:
                if item not in merged:
                    merged[item] = side
                    break
        if len(merged) == before:
            break
    if len(merged) > length:
        merged.popitem()
    return merged


def credit(
    arms: tuple[int, int], lists: Sequence[Sequence[int]], position: int, item: int, side: int
) -> tuple[int, int, int]:
    """For a drafted card: the arm that picked it, its rival, and the arm that ranks it higher.

    Credit stops at the length of the shorter list. Up to there the coins alone say who picks, so
    clicks that ignore the items favour neither side.
    """
    if position >= min(len(lists[0]), len(lists[1])):
        return NOBODY, NOBODY, NOBODY
    one, other = (each.index(item) if item in each else float("inf") for each in lists)
    return arms[side], arms[1 - side], NOBODY if one == other else arms[other < one]
