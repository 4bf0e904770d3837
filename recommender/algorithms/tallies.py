"""Adding up an experiment's clicks and joins, in the order in which they came."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from .interleaving import NOBODY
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


class Ballot:
    """One vote for each person and pair, for the arm that they chose more often."""

    def __init__(self, arms: int, decided: Iterable[Iterable[int]]) -> None:
        self.wins = [[0] * arms for _ in range(arms)]
        self.decided = [tuple(pair) for pair in decided]
        self._leads: Counter[tuple[int, int, int]] = Counter()

    def add(self, visitor: int, arm: int, rival: int) -> None:
        lead = self._leads[visitor, arm, rival] - self._leads[visitor, rival, arm]
        self._leads[visitor, arm, rival] += 1
        if lead == 0:
            self.wins[arm][rival] += 1
        elif lead == -1:
            self.wins[rival][arm] -= 1
        else:
            return
        if (arm, rival) in self.decided or (rival, arm) in self.decided:
            return
        wins, losses = self.wins[arm][rival], self.wins[rival][arm]
        if e_value(wins, losses) >= threshold(len(self.wins)):
            self.decided.append((arm, rival) if wins > losses else (rival, arm))


def tally(
    acts: Iterable[Act], arms: int, verdicts: dict[str, Any], members_only: bool = True
) -> dict[str, Any]:
    """Totals that JSON can hold. Every act is checked for a verdict, and `verdicts` stay.

    With `members_only`, a join is a vote only if it comes from a member of the base.
    """
    ballots = {name: Ballot(arms, verdicts.get(name, ())) for name in (JOINS, CLICKS)}
    cells, points = [[0] * 3, [0] * 3], [[0] * arms for _ in range(arms)]
    joins, positions = [0] * arms, Counter[tuple[int, int]]()
    clicks: dict[tuple[int, int, int], Act] = {}
    for act in acts:
        click = clicks.setdefault(act[:3], act)
        row = cells[click.in_base]
        if click is act:
            row[ALREADY if act.in_target else NOT_JOINED] += 1
            if act.arm != NOBODY:
                positions[act.arm, act.position] += 1
            if act.rival != NOBODY:
                ballots[CLICKS].add(act.visitor, act.arm, act.rival)
            if act.higher != NOBODY:
                points[act.higher][act.arm + act.rival - act.higher] += 1
        if act.joined and not click.in_target:
            row[NOT_JOINED] -= 1
            row[JOINED] += 1
            if act.arm != NOBODY:
                joins[act.arm] += 1
            if act.rival != NOBODY and (click.in_base or not members_only):
                ballots[JOINS].add(act.visitor, act.arm, act.rival)
    clickers = Counter(arm for _who, arm in {(act.visitor, act.arm) for act in clicks.values()})
    return {
        "clickers": [clickers[arm] for arm in range(arms)],
        "people": len({visitor for visitor, _place, _item in clicks}),
        "cells": cells,
        "points": points,
        "joins": joins,
        "positions": [[*key, count] for key, count in positions.items()],
        "wins": {name: ballot.wins for name, ballot in ballots.items()},
        "verdicts": {name: [*map(list, ballot.decided)] for name, ballot in ballots.items()},
    }
