"""People whose memberships are most like the viewer's."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from recommender.algorithms import Memberships
from recommender.builds.published import serving
from recommender.builds.related import RELATED
from recommender.models import Domain, Person, Signal
from recommender.models.people import kept_apart
from recommender.sql import Among

# How far down the list can be read.
MAX_PEOPLE = 240


class Match(NamedTuple):
    person: Person
    # The ids of the items that both hold now.
    shared: list[int]


def people_like(domain: Domain, person_id: int, start: int, stop: int) -> list[Match]:
    """A slice of the list, best first. The build only ranks: live tables decide who is in it."""
    stop = min(stop, MAX_PEOPLE)
    signal = domain.memberships
    if start >= stop or signal is None:
        return []
    own = signal.rows().filter(**{signal.person: person_id}).values(signal.item)
    items = list(domain.listed().filter(pk__in=own).values_list("pk", flat=True))
    ranked = _ranked(domain, items)
    candidates = ranked[~np.isin(ranked, [person_id, *kept_apart(person_id)])]
    return list(
        islice(_confirmed(signal, items, candidates, 2 * stop, domain.min_overlap), start, stop)
    )


def _ranked(domain: Domain, items: list[int]) -> np.ndarray:
    part = serving(domain.key, RELATED)
    if part is None:
        return np.array([], np.int64)
    positions = np.flatnonzero(np.isin(part.arrays["items"], items))
    found = Memberships.from_arrays(part.arrays).similar_people(
        positions, min_overlap=domain.min_overlap
    )
    return part.arrays["people"][found.items]


def _confirmed(
    signal: Signal, items: list[int], candidates: np.ndarray, step: int, least: int
) -> Iterator[Match]:
    """Checks ever more candidates at a time, for as long as the caller reads on."""
    while ids := candidates[:step].tolist():
        willing = Person.objects.filter(pk__in=Among(ids), suspended=False, opted_out=False)
        people = {person.pk: person for person in willing.only("name")}
        among = {f"{signal.person}__in": Among(list(people)), f"{signal.item}__in": Among(items)}
        shared = defaultdict(list)
        for person, item in signal.rows().filter(**among).values_list(signal.person, signal.item):
            shared[person].append(item)
        yield from (Match(people[pk], shared[pk]) for pk in ids if len(shared[pk]) >= least)
        candidates, step = candidates[step:], 4 * step
