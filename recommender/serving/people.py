"""People whose memberships or, in a catalogue that has none, likes are most like one's own."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from recommender.algorithms import Memberships
from recommender.builds import signals
from recommender.builds.personal import PERSONAL
from recommender.builds.published import serving
from recommender.builds.related import RELATED
from recommender.models import Domain, Person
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
    if start >= stop:
        return []
    if signal := domain.memberships:
        own: Any = signal.rows().filter(**{signal.person: person_id}).values(signal.item)
    else:
        own = Among(_liked(domain, [person_id]).item.tolist())
    items = list(domain.listed().filter(pk__in=own).values_list("pk", flat=True))
    ranked = _ranked(domain, items)
    candidates = ranked[~np.isin(ranked, [person_id, *kept_apart(person_id)])]
    return list(islice(_confirmed(domain, items, candidates, 2 * stop), start, stop))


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
    domain: Domain, items: list[int], candidates: np.ndarray, step: int
) -> Iterator[Match]:
    """Checks ever more candidates at a time, for as long as the caller reads on."""
    while ids := candidates[:step].tolist():
        willing = Person.objects.filter(pk__in=Among(ids), suspended=False, opted_out=False)
        people = {person.pk: person for person in willing.only("name", "key")}
        shared = defaultdict(list)
        for person, item in _holding(domain, list(people), items):
            shared[person].append(item)
        enough = (pk for pk in ids if len(shared[pk]) >= domain.min_overlap)
        yield from (Match(people[pk], shared[pk]) for pk in enough)
        candidates, step = candidates[step:], 4 * step


def _holding(domain: Domain, people: list[int], items: list[int]) -> Iterable[tuple[int, int]]:
    if signal := domain.memberships:
        among = {f"{signal.person}__in": Among(people), f"{signal.item}__in": Among(items)}
        return signal.rows().filter(**among).values_list(signal.person, signal.item)
    liked = _liked(domain, people)
    liked = liked.where(np.isin(liked.item, items))
    return zip(liked.person.tolist(), liked.item.tolist(), strict=True)


def _liked(domain: Domain, people: list[int]) -> signals.Signals:
    """On the built scale, since finding a scale that nobody has set reads every rating."""
    part = serving(domain.key, PERSONAL)
    return signals.of_people(domain, people).liked(part.details["scale"] if part else domain.scale)
