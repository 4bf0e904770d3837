"""Taking a plan's candidates through the gate, from one list or from two that are interleaved."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from recommender.algorithms.interleaving import NOBODY, Assignment, credit, team_draft
from recommender.serving.filters import Gate
from recommender.serving.plans import Plan
from recommender.serving.scorers import Scored
from recommender.serving.trials import NO_CREDIT, SHUFFLED, Credit

# Checked beyond what the page needs, so that one hidden item does not cost a second query.
SPARE = 2
# A screen turns many away, so this many times as many are checked at once.
SCREENED = 3


class Pick(NamedTuple):
    """A candidate that may be shown."""

    scored: Scored
    position: int
    item: Mapping[str, Any]
    credit: Credit = NO_CREDIT


def choose(plan: Plan, gate: Gate, passed: set[int], wanted: int, most: int | None) -> list[Pick]:
    """The start of the list. Asking for more never changes what comes first."""
    trial = plan.trial
    if trial and trial.shuffles:
        wanted = max(wanted, SHUFFLED)
    picks = _extended([], plan.pinned, plan, gate, passed, wanted)
    if trial and trial.assignment:
        picks += _drafted(trial.assignment, picks, plan, gate, passed, min(wanted, most or wanted))
        passed.update(pick.item["id"] for pick in picks)
    picks = _extended(picks, plan.ranked, plan, gate, passed, wanted)
    if trial and not trial.assignment:
        picks = [pick._replace(credit=(trial.arm, NOBODY, NOBODY)) for pick in picks]
    return trial.shuffled(picks) if trial and trial.shuffles else picks


def _drafted(
    lot: Assignment, pins: list[Pick], plan: Plan, gate: Gate, passed: set[int], wanted: int
) -> list[Pick]:
    """Each side is filtered first, so that what may not be shown costs neither a turn."""
    sides = [
        {p.item["id"]: p for p in _extended(pins, own, plan, gate, {*passed}, wanted)[len(pins) :]}
        for own in plan.rivals
    ]
    lists = [list(side) for side in sides]
    merged = team_draft(lists, lot.coins, max(wanted - len(pins), 0))
    return [
        Pick(*sides[side][pk][:3], credit(lot.arms, lists, position, pk, side))
        for position, (pk, side) in enumerate(merged.items())
    ]


def _extended(
    start: list[Pick],
    ranked: Iterable[Scored],
    plan: Plan,
    gate: Gate,
    passed: set[int],
    wanted: int,
) -> list[Pick]:
    """`start`, and the first candidates that pass the gate, checked in ever larger batches."""
    picks = [*start]
    if len(picks) >= wanted:
        return picks
    languages = ("", *plan.languages) if plan.languages and "language" not in gate.filters else None
    for scored in ranked:
        length = min(wanted, scored.up_to or wanted)
        positions = gate.worth_checking(scored.ids)
        width = (length - len(picks) + SPARE) * (SCREENED if plan.screen else 1)
        while len(positions) and len(picks) < length:
            chunk, positions, had = positions[:width], positions[width:], len(picks)
            ids = scored.ids[chunk].tolist()
            items = gate.check(ids, plan.places, plan.screen)
            for position, pk, item in zip(chunk.tolist(), ids, items, strict=True):
                wanted_here = len(picks) < length and pk not in passed
                if item and wanted_here and (not languages or item["language"] in languages):
                    picks.append(Pick(scored, position, item))
                    passed.add(pk)
            # Twice what the share that passed suggests is still needed.
            needed = 2 * width * (length - len(picks)) // max(len(picks) - had, 1)
            width = min(4 * width, needed + SPARE)
        if len(picks) >= wanted:
            break
    return picks
