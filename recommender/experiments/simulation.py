"""Simulated visitors, who meet the real assignment, draft, tokens and analysis.

Nothing that they do is written to the tables of real experiments.
"""

from collections.abc import Callable, Iterator, Sequence
from math import ceil, log2
from random import Random
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from recommender.algorithms.interleaving import assign, credit, team_draft
from recommender.algorithms.tallies import JOINS, Act, tally
from recommender.algorithms.verdicts import e_value, votes_needed
from recommender.errors import Refused
from recommender.experiments import tastes
from recommender.experiments.results import Results, from_totals
from recommender.experiments.tastes import Taste
from recommender.models import Domain
from recommender.serving import attribution, tokens
from recommender.serving.query import GRID_SIZE

VISITORS, RUNS = 2000, 10
MOST_VISITS, MOST_RUNS, MOST_SEED = 2_000_000, 1000, 2**32
# The chance that each position is looked at, which falls as it does in NDCG.
NOTICED = [1 / log2(position + 2) for position in range(GRID_SIZE)]
# Of the cards looked at, they join those that they want, and open this share of the others.
CURIOSITY = 0.05


class Run(NamedTuple):
    """Votes on the primary outcome at the end, and the verdict if one was reached on the way."""

    run: int
    wins_a: int
    wins_b: int
    e_value: float
    winner: str


class Simulation(NamedTuple):
    methods: list[str]
    visitors: int
    runs: list[Run]
    # Those of the first run.
    totals: dict[str, Any]

    @property
    def results(self) -> Results:
        shown = [(0, 0, GRID_SIZE, self.visitors)]
        return from_totals(self.methods, self.totals, shown, simulated=True)

    @property
    def visitors_needed(self) -> int | None:
        """For an even chance of a verdict. None if all the runs together show no difference."""
        a, b = sum(run.wins_a for run in self.runs), sum(run.wins_b for run in self.runs)
        # Two standard errors.
        if (a - b) ** 2 <= 4 * (a + b) or not (votes := votes_needed(a / (a + b))):
            return None
        return ceil(votes * self.visitors * len(self.runs) / (a + b))

    @property
    def advice(self) -> str:
        if needed := self.visitors_needed:
            rounded = round(needed, 2 - len(str(needed)))
            return _("A real test needs about %s visitors for a verdict.") % f"{rounded:,}"
        return _("These runs show no difference, so a real test may never reach a verdict.")


def check(methods: Sequence[str], visitors: int, runs: int, seed: int) -> None:
    if len(methods) != 2:
        raise Refused(_("A simulation compares two methods."))
    tastes.check(methods)
    if min(visitors, runs) < 1 or runs > MOST_RUNS or visitors * runs > MOST_VISITS:
        raise Refused(
            _("Ask for 1 to %(runs)s runs, and up to %(visits)s visitors in all.")
            % {"runs": f"{MOST_RUNS:,}", "visits": f"{MOST_VISITS:,}"}
        )
    if not 0 <= seed < MOST_SEED:
        raise Refused(_("A seed is a whole number from 0 to %d.") % (MOST_SEED - 1))


def simulate(
    domain: Domain,
    methods: Sequence[str],
    visitors: int = VISITORS,
    runs: int = RUNS,
    seed: int = 0,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Simulation:
    check(methods, visitors, runs, seed)
    people, found, first = tastes.tastes_in(domain, methods, seed), [], None
    for run in range(1, runs + 1):
        totals = one_run(people, visitors, f"{seed} {run}")
        (_own, a), (b, _own) = totals["wins"][JOINS]
        winner = next((methods[arm] for arm, _loser in totals["verdicts"][JOINS]), "")
        found.append(Run(run, a, b, e_value(a, b), winner))
        first = first or totals
        progress(run, runs)
    return Simulation([*methods], visitors, found, first or {})


def one_run(people: Sequence[Taste], visitors: int, salt: str) -> dict[str, Any]:
    chance = Random(salt)
    crowd = enumerate(chance.choices(people, k=visitors), 1)
    return tally([act for who, taste in crowd for act in _visit(who, taste, salt, chance)], 2, {})


def _visit(visitor: int, taste: Taste, salt: str, chance: Random) -> Iterator[Act]:
    lot = assign(salt, visitor, taste.place, 2)
    for position, (item, side) in enumerate(team_draft(taste.lists, lot.coins, GRID_SIZE).items()):
        wants = item in taste.wanted
        if chance.random() >= NOTICED[position] * (1 if wants else CURIOSITY):
            continue
        earned = credit(lot.arms, taste.lists, position, item, side)
        mark = tokens.Mark(0, *earned, in_base=True, in_target=item in taste.held)
        (token,) = tokens.for_cards(tokens.new_list(taste.place, visitor), position, [item], [mark])
        if shown := attribution.accepted(token, item, visitor):
            yield from attribution.acts_of(shown, joined=wants)
