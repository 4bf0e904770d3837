"""The `grades` part: a second rated signal, which says how people fared and not what they liked.

It is made like `ratings`, but is never served in a list, and only where a client registers one.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from django.db.models import F

from recommender.algorithms import lookup
from recommender.algorithms.models.inputs import Facts
from recommender.builds import signals
from recommender.builds.parts import Outcome, Recipe
from recommender.builds.personal import STEPS, planned
from recommender.builds.signals import Origin, Scale, Source
from recommender.builds.store import Published
from recommender.builds.training import Training, listed_ids
from recommender.models import Domain, Signal


@dataclass(frozen=True, eq=False)
class Graded:
    """What a client registers for its catalogue."""

    # The grades that a build may learn from.
    pooled: Signal
    # Those that count in a person's own predictions. Of several for one item, the first does.
    own: Signal
    # Its top rises to hold the pooled grades.
    scale: Scale
    # For these sorted item ids, the `labels` and `priors` of `Facts`.
    facts: Callable[[np.ndarray], tuple[np.ndarray, np.ndarray]]


GRADED: dict[str, Graded] = {}


def _snapshot(domain: Domain, so_far: Published) -> Outcome:
    graded, ids = GRADED[domain.key], listed_ids(domain)
    source = Source(Origin.RATING, graded.pooled, graded.pooled.rows(), F(graded.pooled.value))
    given = signals.of_items(domain, ids, iter([source])).ratings()
    # Among so few, even the mean of all grades would give one away.
    if len(lookup.distinct(given.person)) < domain.min_raters:
        given = given.where(np.zeros(len(given.person), bool))
    data, (low, high) = Training.of(ids, given), graded.scale
    outcome = planned(domain, GRADES, data, ([], []), (low, float(data.values.max(initial=high))))
    if not len(data.values):
        return outcome
    facts = Facts(*graded.facts(ids), domain.min_raters)
    arrays = {"labels": facts.labels, "priors": facts.priors, "backed": facts.backed(data.matrix())}
    return replace(outcome, arrays={**outcome.arrays, **arrays})


GRADES = Recipe("grades", 1, {"snapshot": _snapshot, **STEPS}, 4, applies=GRADED.__contains__)
