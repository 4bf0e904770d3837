"""Suspending many people at once, and what the engine may ask about their accounts."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from recommender.models import Person
from recommender.sql import Among


class Accounts(NamedTuple):
    """The accounts behind a realm's people. The defaults are for a realm that has none."""

    # Keeps anyone from becoming staff until the transaction ends.
    lock: Callable[[], object] = lambda: None
    # Those of these people who are staff.
    staff: Callable[[Sequence[int]], set[int]] = lambda ids: set()
    # Whether the person has just signed up.
    is_new: Callable[[int], bool] = lambda person_id: False
    # Each is called in the transaction that suspends people (by whom, and why) or lets them back.
    close: Callable[[Sequence[int], int | None, str], None] = lambda ids, issuer, reason: None
    reopen: Callable[[Sequence[int]], None] = lambda ids: None


# By realm.
ACCOUNTS: dict[str, Accounts] = {}

# Called with the people's ids and whether they are now suspended, to bring counts in line.
AFTER_SUSPENSION: list[Callable[[Sequence[int], bool], None]] = []


def accounts_of(realm: str) -> Accounts:
    return ACCOUNTS.get(realm, Accounts())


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
