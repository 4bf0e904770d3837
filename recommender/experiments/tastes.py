"""Whom simulated visitors take after: real people, some of whose memberships are held out."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from django.utils.translation import gettext as _

from recommender.algorithms import MODELS, STORED_MEASURES, Histories, Memberships
from recommender.algorithms.evaluation.splits import HELD_OUT_SHARE, random_split
from recommender.algorithms.measures import WEIGHTED
from recommender.builds import snapshot, training
from recommender.builds.personal import discreet, ranks
from recommender.errors import Refused
from recommender.models import Domain
from recommender.serving.query import GRID_SIZE

MEASURES = (*STORED_MEASURES, WEIGHTED)
METHODS = (*MEASURES, *(name for name in MODELS if ranks(name)))
# Each needs lists of their own.
MOST_PEOPLE = 10_000
# A figure from fewer would say little, except about those people.
FEWEST_PEOPLE = 5


class Taste(NamedTuple):
    """A person in front of one list. Items are numbered from 1, and their own list is place 0."""

    place: int
    # By each of the two methods.
    lists: Sequence[Sequence[int]]
    held: Collection[int]
    # What they joined in fact, which neither list knows.
    wanted: Collection[int]


def check(methods: Sequence[str]) -> None:
    if unknown := [name for name in methods if name not in METHODS]:
        raise Refused(
            _("“%(name)s” cannot be simulated. Choose from: %(known)s.")
            % {"name": unknown[0][:50], "known": ", ".join(METHODS)}
        )
    if len({name in MEASURES for name in methods}) > 1:
        raise Refused(_("Compare two measures or two models: they make different lists."))


def tastes_in(domain: Domain, methods: Sequence[str], seed: int) -> list[Taste]:
    check(methods)
    find = _on_grids if methods[0] in MEASURES else _on_own_lists
    found = find(domain, methods, np.random.default_rng(seed))
    if len(found) < FEWEST_PEOPLE:
        raise Refused(
            _("There is too little data to simulate: few people in %s hold two items or more.")
            % domain.key
        )
    return found


def _on_grids(domain: Domain, measures: Sequence[str], chance: np.random.Generator) -> list[Taste]:
    """Each looks at the grid of one item that they are known to hold."""
    ids = training.listed_ids(domain)
    taken = snapshot.take(domain, ids)
    # The database gives its rows in no fixed order, and a seed must mean one split.
    order = np.lexsort((taken.item, taken.person))
    hidden = chance.random(len(order)) < HELD_OUT_SHARE
    kept, out = order[~hidden], order[hidden]
    people = _sample(np.intersect1d(taken.person[kept], taken.person[out]), chance)
    if not len(people):
        return []
    activity = None if taken.activity is None else taken.activity[kept]
    shape = len(taken.people), len(ids)
    matrix = Memberships.from_pairs(taken.person[kept], taken.item[kept], shape, activity)

    def items_of(entries: np.ndarray) -> dict[int, list[int]]:
        entries, items = entries[np.isin(taken.person[entries], people)], defaultdict(list)
        for person, item in np.stack([taken.person[entries], taken.item[entries] + 1], 1).tolist():
            items[person].append(item)
        return items

    @cache
    def lists_of(base: int) -> list[list[int]]:
        least = domain.min_overlap
        rows = (matrix.related_to(base - 1, measure=name, min_overlap=least) for name in measures)
        return [(row.items[:GRID_SIZE] + 1).tolist() for row in rows]

    held, wanted = items_of(kept), items_of(out)
    bases = {person: items[chance.integers(len(items))] for person, items in held.items()}
    return [
        Taste(base, lists_of(base), {*held[who]}, {*wanted[who]}) for who, base in bases.items()
    ]


def _on_own_lists(
    domain: Domain, models: Sequence[str], chance: np.random.Generator
) -> list[Taste]:
    likes = training.likes(domain)
    if not len(likes.values):
        return []
    split = random_split(likes.matrix(), likes.side(domain, None), seed=int(chance.integers(2**32)))
    people = _sample(split.people_on_both_sides(), chance)
    if len(people) < FEWEST_PEOPLE:
        return []
    groups = split.side.groups and [split.side.groups[row] for row in people.tolist()]
    histories, lists = Histories(split.train[people], groups), {}
    for name in set(models):
        model = MODELS[name](**discreet(domain, name)).fit(split.train, split.side)
        rows = (model.recommend(histories, GRID_SIZE).items + 1).tolist()
        lists[name] = [[item for item in row if item] for row in rows]
    test = split.test[people]
    wanted = np.split(test.indices + 1, test.indptr[1:-1])
    return [
        Taste(0, [lists[name][row] for name in models], (), {*items.tolist()})
        for row, items in enumerate(wanted)
    ]


def _sample(people: np.ndarray, chance: np.random.Generator) -> np.ndarray:
    return np.sort(chance.permutation(people)[:MOST_PEOPLE])
