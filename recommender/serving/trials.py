"""Who is in a list's experiment, and how their cards are marked."""

import random
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from django.db.models import QuerySet, Subquery

from recommender.algorithms.interleaving import NOBODY, Assignment, assign, lot
from recommender.builds import signals
from recommender.models import Domain, Experiment
from recommender.serving.attribution import visitor_for
from recommender.serving.query import ALL_MEASURES, DEFAULT_MEASURE, Query
from recommender.serving.tokens import Mark
from recommender.sql import Among, compiled

T = TypeVar("T")

ROW = 3
# The position experiment shuffles this many cards, and shows one, two or three rows of them.
SHUFFLED = 3 * ROW

# The arm that earns a card's credit, its rival, and the one of them that ranks the item higher.
Credit = tuple[int, int, int]
NO_CREDIT = (NOBODY, NOBODY, NOBODY)


class Trial(NamedTuple):
    """One person's part in an experiment, on one list."""

    experiment: Experiment
    person: int
    # 0 for their own list.
    place: int
    # Only when methods are compared.
    assignment: Assignment | None

    @property
    def methods(self) -> list[str]:
        return (
            [self.experiment.arms[arm] for arm in self.assignment.arms] if self.assignment else []
        )

    @property
    def arm(self) -> int:
        """The first of the pair, or the variant, which is the same on every page that they see."""
        if self.assignment:
            return self.assignment.arms[0]
        return lot(self.experiment.salt, self.person) % len(self.experiment.arms)

    @property
    def variant(self) -> tuple[str, str] | None:
        return None if self.assignment else (self.experiment.kind, self.experiment.arms[self.arm])

    @property
    def shuffles(self) -> bool:
        return self.experiment.kind == Experiment.Kind.POSITION

    def shuffled(self, cards: list[T]) -> list[T]:
        first = cards[:SHUFFLED]
        random.Random(lot(self.experiment.salt, self.person, self.place)).shuffle(first)
        return first + cards[SHUFFLED:]

    def marks(self, domain: Domain, items: list[int], credits: Sequence[Credit]) -> list[Mark]:
        held = _held(domain, self.person, [self.place, *items])
        in_base = not self.place or self.place in held
        return [
            Mark(self.experiment.pk, *credit, in_base, item in held)
            for item, credit in zip(items, credits, strict=True)
        ]


def columns(catalogue: Any, surface: str) -> tuple[Subquery, Subquery]:
    """A list's default method and its experiment's salt, to read along with something else.

    So a page that is in no experiment pays no query for finding that out.
    """
    its = Experiment.objects.filter(catalogue__key=catalogue, surface=surface)
    return Subquery(its.adopted().values("adopted")[:1]), Subquery(its.running().values("salt"))


def default_measure(catalogue_id: int) -> str:
    """The one that stands for making no choice. While a workflow is the default, that is `l2`."""
    its = Experiment.objects.filter(catalogue=catalogue_id, surface=Experiment.Surface.RELATED)
    adopted = its.adopted().values_list("adopted", flat=True).first()
    return adopted if adopted in ALL_MEASURES else DEFAULT_MEASURE


def enrol(salt: str | None, query: Query, person: int | None, place: int) -> Trial | None:
    """Only someone known, who is looking for themselves, takes part: nobody else has one vote."""
    if not (salt and person and query.visitor == visitor_for(person)):
        return None
    experiment = _design(salt)
    if person <= (experiment.last_person or 0):
        return None
    if experiment.kind == Experiment.Kind.INTERLEAVED:
        return Trial(experiment, person, place, assign(salt, person, place, len(experiment.arms)))
    return Trial(experiment, person, place, None) if query.draws_variants else None


@lru_cache(maxsize=64)
def _design(salt: str) -> Experiment:
    return Experiment.objects.only("kind", "arms", "salt", "last_person").get(salt=salt)


def _held(domain: Domain, person: int, items: list[int]) -> set[int]:
    if domain.memberships:
        return {pk for (pk,) in _memberships(domain, person=person, items=items)}
    theirs = signals.of_people(domain, [person])
    return set(theirs.item[theirs.origin > signals.Origin.VISITS].tolist())


@compiled
def _memberships(domain: Domain, *, person: int, items: list[int]) -> QuerySet[Any, Any]:
    joins: Any = domain.memberships
    theirs = joins.rows().filter(**{joins.person: person, f"{joins.item}__in": Among(items)})
    return theirs.values_list(joins.item)
