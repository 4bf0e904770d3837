"""What a client tells the engine about the accounts behind its people."""

from collections.abc import Callable, Sequence
from typing import NamedTuple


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


def accounts_of(realm: str) -> Accounts:
    return ACCOUNTS.get(realm, Accounts())
