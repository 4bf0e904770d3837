"""What is known about a person now, to be folded into the published models."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from django.db.models import OuterRef, QuerySet, Subquery, TextField
from django.db.models.functions import Cast

from recommender.algorithms import Histories, lookup
from recommender.builds import signals, training
from recommender.builds.signals import Origin, Scale, Signals
from recommender.models import Domain, Experiment, Person, Taste
from recommender.serving import trials
from recommender.sql import Among, compiled

PEOPLE_PER_QUERY = 500
_TASTE = ("interests", "words", "ignored", "favoured")


@dataclass(frozen=True)
class History:
    # 0 for someone of whom nothing is known.
    person: int
    attributes: dict[str, Any]
    # The fields of their Taste.
    interests: list[str]
    words: dict[str, float]
    ignored: list[int]
    favoured: list[str]
    # One per item: what speaks for it, less the ignored ones; and their ratings.
    liked: Signals
    ratings: Signals
    dismissed: np.ndarray
    # What they have, have had or do not want.
    excluded: set[int]
    # The default method of personal lists and the salt of their experiment, if they have them.
    default: str | None = None
    salt: str | None = None

    def as_row(self, items: np.ndarray, given: Signals) -> Histories:
        """`given`, such as what they liked, as a row over a part's items."""
        matrix = matrix_of(items, given, np.array([self.person]))
        return Histories(matrix, [training.groups_of(self.attributes)], [self.words])


def histories(
    domain: Domain, people: Sequence[int], scale: Scale | None, basket: Sequence[int] = ()
) -> Iterator[History]:
    for start in range(0, len(people), PEOPLE_PER_QUERY):
        ids = list(people[start : start + PEOPLE_PER_QUERY])
        facts = {pk: rest for pk, *rest in _facts(ids=ids, catalogue=domain.key)}
        every = signals.of_people(domain, ids)
        for person in ids:
            *texts, default, salt = facts.get(person) or _facts_of_stranger(domain)
            attributes, *chosen = (json.loads(text or "null") for text in texts)
            own = every if len(ids) == 1 else every.where(every.person == person)
            own = _with_basket(own, person, basket) if basket else own
            interests, words, ignored, favoured = chosen
            liked = own.liked(scale)
            yield History(
                person,
                attributes or {},
                interests or [],
                words or {},
                ignored or [],
                favoured or [],
                liked.where(~np.isin(liked.item, ignored)) if ignored else liked,
                own.ratings(),
                own.item[own.origin == Origin.DISMISSED],
                set(own.item[own.origin != Origin.VISITS].tolist()),
                default,
                salt,
            )


def _with_basket(own: Signals, person: int, basket: Sequence[int]) -> Signals:
    """What is in it now outweighs whatever they once said against it."""
    own = own.where(~np.isin(own.item, basket))
    row = (person, basket, 1, 0, Origin.FEEDBACK)
    added = (np.full(len(basket), cell, its.dtype) for its, cell in zip(own, row, strict=True))
    return Signals(*map(np.concatenate, zip(own, added, strict=True)))


def matrix_of(items: np.ndarray, given: Signals, people: np.ndarray) -> Any:
    """A row for each of the sorted `people`. What the part has never seen is left out."""
    from scipy import sparse

    columns = lookup.positions(items, given.item)
    known = columns >= 0
    starts = np.append(given.person[known].searchsorted(people), known.sum()).astype(np.int32)
    values = given.amount[known].astype(np.float32)
    return sparse.csr_array((values, columns[known], starts), shape=(len(people), len(items)))


def _facts_of_stranger(domain: Domain) -> list[Any]:
    """They are in no experiment, but its winner is their default too."""
    default = next((name for (name,) in _adopted(catalogue=domain.key)), None)
    return [None] * (1 + len(_TASTE)) + [default, None]


@compiled
def _adopted(*, catalogue: str) -> QuerySet[Any, Any]:
    its = Experiment.objects.filter(catalogue__key=catalogue, surface=Experiment.Surface.PERSONAL)
    return its.adopted().values_list("adopted")[:1]


@compiled
def _facts(*, ids: list[int], catalogue: str) -> QuerySet[Any, Any]:
    taste = Taste.objects.filter(person=OuterRef("pk"), catalogue__key=catalogue)
    columns: list[Any] = ["attributes", *(Subquery(taste.values(name)) for name in _TASTE)]
    people = Person.objects.filter(pk__in=Among(ids))
    texts = (Cast(column, TextField()) for column in columns)
    return people.values_list("pk", *texts, *trials.columns(catalogue, Experiment.Surface.PERSONAL))
