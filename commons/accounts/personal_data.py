"""Where a person's data is kept. Each app registers its share in `ready()`."""

from collections.abc import Callable
from typing import Any, NamedTuple

from recommender.models import Person


def _nothing(*people: Person) -> None:
    """For rows that go with their Person by cascade, and that no import creates."""


class Holding(NamedTuple):
    # Its key in the download.
    name: str
    # Everything held about the person, ready for Django's JSON encoder.
    export: Callable[[Person], Any]
    # Runs before the Person is deleted, in the same transaction.
    erase: Callable[[Person], None] = _nothing
    # Moves an imported person's rows (the first) to the account that has claimed them.
    move: Callable[[Person, Person], None] = _nothing


HOLDINGS: list[Holding] = []
