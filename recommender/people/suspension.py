"""Suspending many people at once, and letting them back."""

from collections.abc import Callable, Sequence

from recommender.models import Person
from recommender.models.accounts import accounts_of
from recommender.sql import Among

# Called with the people's ids and whether they are now suspended, to bring counts in line.
AFTER_SUSPENSION: list[Callable[[Sequence[int], bool], None]] = []


def suspend(realm: str, ids: Sequence[int], issuer: int | None, reason: str) -> None:
    """Call it inside a transaction, and `spread` afterwards."""
    if ids:
        Person.objects.filter(pk__in=Among(ids)).update(suspended=True)
        accounts_of(realm).close(ids, issuer, reason)


def lift(realm: str, ids: Sequence[int]) -> None:
    """Call it inside a transaction, and `spread` afterwards."""
    if ids:
        Person.objects.filter(pk__in=Among(ids)).update(suspended=False)
        accounts_of(realm).reopen(ids)


def spread(ids: Sequence[int], suspended: bool) -> None:
    if ids:
        for update in AFTER_SUSPENSION:
            update(ids, suspended)
