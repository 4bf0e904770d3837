"""Adding up an experiment's clicks and joins, in the order in which they came."""

from collections.abc import Iterable, Sequence
from math import log
from typing import Any, NamedTuple

import numpy as np

from .interleaving import NOBODY, pairs_of
from .verdicts import e_value, threshold

JOINS, CLICKS = "joins", "clicks"
# What became of a click. With the viewer a member of the base or not, these are the six cells.
ALREADY, JOINED, NOT_JOINED = range(3)


class Act(NamedTuple):
    """A click, or the join that followed one."""

    visitor: int
    place: int
    item: int
    joined: bool
    position: int
    # The arm that earns the credit, and the one that it was drafted against. A variant has none.
    arm: int
    rival: int
    # The one of the two that ranked the item higher.
    higher: int
    # Whether they were a member when the card was shown.
    in_base: bool
    in_target: bool


def tally(
    acts: Sequence[Act] | np.ndarray, arms: int, verdicts: dict[str, Any], members_only: bool = True
) -> dict[str, Any]:
    """Totals that JSON can hold. Every act is checked for a verdict, and `verdicts` stay.

    With `members_only`, a join is a vote only if it comes from a member of the base.
    """
    table = np.asarray(acts, np.int64).reshape(-1, len(Act._fields))
    visitor, place, item, joined, position, arm, rival, higher, in_base, in_target = table.T
    people, visitor = np.unique(visitor, return_inverse=True)
    # The first act on a card is its click, which says how things stood.
    first = _firsts(visitor, place, item)
    in_base, in_target = in_base[first], in_target[first]
    is_click, is_join = first == np.arange(len(first)), (joined == 1) & (in_target == 0)
    cells = _counts((2, 3), is_click, in_base, np.where(in_target, ALREADY, NOT_JOINED))
    cells[:, JOINED] = _counts((2,), is_join, in_base)
    cells[:, NOT_JOINED] -= cells[:, JOINED]
    credited, ranked = is_click & (arm != NOBODY), is_click & (higher != NOBODY)
    positions = _counts((arms, position.max(initial=0) + 1), credited, arm, position)
    votes = {JOINS: is_join & (in_base == 1) if members_only else is_join, CLICKS: is_click}
    ballots = {
        name: _ballot(visitor[cast], arm[cast], rival[cast], arms, verdicts.get(name, ()))
        for name, cast in votes.items()
    }
    return {
        "clickers": [len(np.unique(visitor[is_click & (arm == each)])) for each in range(arms)],
        "people": len(people),
        "cells": cells.tolist(),
        "points": _counts((arms, arms), ranked, higher, arm + rival - higher).tolist(),
        "joins": _counts((arms,), is_join & (arm != NOBODY), arm).tolist(),
        "positions": np.column_stack([*positions.nonzero(), positions[positions > 0]]).tolist(),
        "wins": {name: wins for name, (wins, _decided) in ballots.items()},
        "verdicts": {name: decided for name, (_wins, decided) in ballots.items()},
    }


def _ballot(
    visitor: np.ndarray, arm: np.ndarray, rival: np.ndarray, arms: int, kept: Iterable[list[int]]
) -> tuple[list[list[int]], list[list[int]]]:
    """One vote for each person and pair, for the arm that they chose more often; and verdicts."""
    wins, decided = [[0] * arms for _ in range(arms)], [*map(list, kept)]
    for a, b in pairs_of(arms):
        of_pair = (arm == a) & (rival == b) | (arm == b) & (rival == a)
        if not of_pair.any():
            continue
        step = np.where(arm[of_pair] == a, 1, -1)
        lead = _running_sums(step, visitor[of_pair])
        # The votes after each act. One is cast as a person's lead leaves zero, and lost with it.
        for_a, for_b = (
            (side * lead > 0).cumsum() - (side * (lead - step) > 0).cumsum() for side in (1, -1)
        )
        wins[a][b], wins[b][a] = int(for_a[-1]), int(for_b[-1])
        if [a, b] in decided or [b, a] in decided:
            continue
        # An E value never exceeds exp((wins - losses)² / votes), so few need working out.
        close = (for_a - for_b) ** 2 >= (for_a + for_b) * log(threshold(arms))
        for won, lost in zip(for_a[close].tolist(), for_b[close].tolist(), strict=True):
            if e_value(won, lost) >= threshold(arms):
                decided.append([a, b] if won > lost else [b, a])
                break
    return wins, decided


def _firsts(*keys: np.ndarray) -> np.ndarray:
    """For each row, the earliest that has the same keys."""
    order = np.lexsort(keys)
    is_new = np.any([np.diff(key[order], prepend=-1) for key in keys], axis=0)
    firsts = np.empty_like(order)
    firsts[order] = order[is_new][is_new.cumsum() - 1]
    return firsts


def _running_sums(values: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Each value plus the earlier ones of its group."""
    order = groups.argsort(kind="stable")
    sums = np.empty_like(values)
    sums[order] = values[order].cumsum()
    return sums - (sums - values)[_firsts(groups)]


def _counts(shape: tuple[int, ...], chosen: np.ndarray, *indexes: np.ndarray) -> np.ndarray:
    counts = np.zeros(shape, np.int64)
    np.add.at(counts, tuple(index[chosen] for index in indexes), 1)
    return counts
