"""What an experiment has found so far."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import log
from typing import Any, NamedTuple

import numpy as np
from django.db.models import Count, IntegerField, QuerySet
from django.db.models.functions import Cast

from recommender.algorithms import verdicts
from recommender.algorithms.interleaving import pairs_of
from recommender.algorithms.tallies import CLICKS, JOINS, Act, tally
from recommender.models import Click, Experiment, Impression, domain_of
from recommender.sql import packed

_FLAGS = ("joined", "in_base", "in_target")


class Cells(NamedTuple):
    """The clicks of members of the base, or of the others, by what became of them."""

    already: int
    joined: int
    not_joined: int

    @property
    def conversion(self) -> float | None:
        open_to = self.joined + self.not_joined
        return self.joined / open_to if open_to else None


class Pair(NamedTuple):
    a: str
    b: str
    wins_a: int
    wins_b: int
    e_value: float
    # Empty until it is decided. It then stays, even if the E value falls again.
    winner: str
    # Toward a verdict, from 0 to 1.
    progress: float


class Step(NamedTuple):
    arm: str
    # Whether it has been shown to beat the next one.
    significant: bool


class Standing(NamedTuple):
    """The votes on one outcome."""

    # How many people preferred the row's arm to the column's.
    wins: list[list[int]]
    pairs: list[Pair]
    order: list[Step]
    # The arm that has beaten every other, if one has.
    winner: str


class Arm(NamedTuple):
    name: str
    clicks: int
    joins: int
    # For a layout: the pages shown in this variant, and how often each position was on them.
    views: int
    shown_at: list[int]
    clicks_at: list[int]

    @property
    def position_test(self) -> verdicts.ChiSquared | None:
        return verdicts.chi_squared(self.clicks_at, self.shown_at)


class Results(NamedTuple):
    simulated: bool
    views: int
    # Those who clicked.
    people: int
    members: Cells
    non_members: Cells
    arms: list[Arm]
    # The E value that decides a pair.
    threshold: int
    # The primary outcome, and all clicks.
    joins: Standing
    clicks: Standing
    # The original study's: clicks on items that the row's arm ranked above the column's.
    points: list[list[int]]
    # For a layout: how many people clicked in each variant.
    clickers: list[int]

    @property
    def layout_test(self) -> verdicts.ChiSquared | None:
        """Lots make the variants equally likely. Clicks would let one keen person decide it."""
        return verdicts.chi_squared(self.clickers, [1] * len(self.clickers))


def results(experiment: Experiment) -> Results:
    shown = [*experiment.shown, *grouped(Impression.objects.filter(experiment=experiment))]
    layout = experiment.kind != Experiment.Kind.INTERLEAVED
    return from_totals(experiment.arms, totals_of(experiment), shown, layout=layout)


def grouped(impressions: QuerySet[Impression]) -> list[tuple[int, int, int, int]]:
    return list(impressions.values_list("arm", "offset", "cards").annotate(Count("pk")))


def totals_of(experiment: Experiment) -> dict[str, Any]:
    """A new verdict is saved, so that it outlasts the erasure of those who voted."""
    if experiment.totals:
        return experiment.totals
    members_only = not domain_of(experiment.catalogue.key).any_join_counts
    totals = tally(_acts(experiment), len(experiment.arms), experiment.verdicts, members_only)
    if any(totals["verdicts"].values()) and totals["verdicts"] != experiment.verdicts:
        experiment.verdicts = totals["verdicts"]
        experiment.save(update_fields=["verdicts"])
    return totals


def _acts(experiment: Experiment) -> np.ndarray:
    """In the order in which they came."""
    numbers = {f"act_{name}": Cast(name, IntegerField()) for name in _FLAGS}
    names = ["id", *(f"act_{name}" if name in _FLAGS else name for name in Act._fields)]
    rows = Click.objects.filter(experiment=experiment).annotate(**numbers)
    _experiment, ids, *columns = packed(rows, "experiment", **dict.fromkeys(names, np.int64))
    return np.array(columns)[:, ids.argsort()].T


def from_totals(
    arms: Sequence[str],
    totals: dict[str, Any],
    shown: Sequence[Sequence[int]],
    *,
    layout: bool = False,
    simulated: bool = False,
) -> Results:
    non_members, members = (Cells(*row) for row in totals["cells"])
    return Results(
        simulated,
        sum(count for *_page, count in shown),
        totals["people"],
        members,
        non_members,
        [_arm(index, name, totals, shown if layout else ()) for index, name in enumerate(arms)],
        verdicts.threshold(len(arms)),
        _standing(arms, totals["wins"][JOINS], totals["verdicts"][JOINS]),
        _standing(arms, totals["wins"][CLICKS], totals["verdicts"][CLICKS]),
        totals["points"],
        totals["clickers"] if layout else [],
    )


def _arm(index: int, name: str, totals: dict[str, Any], shown: Iterable[Sequence[int]]) -> Arm:
    views, times = 0, Counter[int]()
    for arm, offset, cards, count in shown:
        if arm == index:
            views += count
            times.update(dict.fromkeys(range(offset, offset + cards), count))
    clicks = Counter({at: count for arm, at, count in totals["positions"] if arm == index})
    positions = range(max([*times, *clicks], default=-1) + 1)
    shown_at, clicks_at = ([counts[at] for at in positions] for counts in (times, clicks))
    return Arm(name, clicks.total(), totals["joins"][index], views, shown_at, clicks_at)


def _standing(arms: Sequence[str], wins: list[list[int]], found: list[list[int]]) -> Standing:
    decided = {(winner, loser) for winner, loser in found}
    pairs = []
    for a, b in pairs_of(len(arms)):
        evidence = verdicts.e_value(wins[a][b], wins[b][a])
        winner = arms[a] if (a, b) in decided else arms[b] if (b, a) in decided else ""
        progress = 1.0 if winner else max(log(evidence, verdicts.threshold(len(arms))), 0.0)
        pairs.append(Pair(arms[a], arms[b], wins[a][b], wins[b][a], evidence, winner, progress))
    order = verdicts.order(wins, decided)
    steps = [Step(arms[step[0]], step in decided) for step in pairwise([*order, -1])]
    unbeaten = all((order[0], other) in decided for other in order[1:])
    return Standing(wins, pairs, steps, arms[order[0]] if unbeaten else "")
