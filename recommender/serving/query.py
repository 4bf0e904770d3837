"""What is asked of the pipeline, and what it answers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.utils.translation import gettext as _

from recommender.algorithms import MEASURES
from recommender.errors import Refused
from recommender.models import Viewer

GRID_SIZE = 12
DEFAULT_MEASURE = "l2"
NEUTRAL_DIAL = 0.5
# A list ends here, however far someone pages.
MAX_DEPTH = 1000


@dataclass(frozen=True)
class Query:
    catalogue: str
    viewer: Viewer
    # The keys of the items to find related ones for. Each gets a listing of its own.
    items: Sequence[str]
    measure: str | None = None
    # From 0 (niche) through 0.5 (the same as `l2`) to 1 (popular).
    dial: float | None = None
    # By the names in `filters.FILTERS`.
    filters: Mapping[str, str] = field(default_factory=dict)
    offset: int = 0
    limit: int = GRID_SIZE
    # Read this build for as long as it is kept, so that later pages continue the first.
    build: int | None = None
    # False leaves pinned items where their scores put them. Removed ones stay out.
    pins: bool = True
    # From `attribution.visitor_of`. Without one, nothing about this showing is counted.
    visitor: int | None = None

    def __post_init__(self) -> None:
        check_method(self.measure, self.dial)


def check_method(measure: str | None, dial: float | None) -> None:
    if measure not in (None, *MEASURES):
        raise Refused(
            _("There is no measure “%(name)s”. Choose from: %(known)s.")
            % {"name": measure, "known": ", ".join(MEASURES)}
        )
    if dial is not None and not 0 <= dial <= 1:
        raise Refused(_("The dial runs from 0 (niche) to 1 (popular)."))
    if dial is not None and measure not in (None, DEFAULT_MEASURE):
        raise Refused(_("The dial adjusts the l2 measure. Leave out one or the other."))


class Subject(NamedTuple):
    """The item that a list is about."""

    id: int
    key: str
    title: str
    text: str
    # Its owners' choices, or None.
    measure: str | None
    dial: float | None
    off: bool | None


@dataclass(slots=True)
class Card:
    # The item's id, key, title and size, and its domain's `card_fields`.
    item: Mapping[str, Any]
    score: float
    # computed, pinned or fallback
    source: str
    reason: str
    token: str


@dataclass(frozen=True)
class Listing:
    """One showing of one page of a list."""

    id: str
    subject: Subject
    cards: list[Card]
    build: int | None
    next_offset: int | None
    # As the viewer, or else the owners, chose. Only `l2` has a dial.
    measure: str
    dial: float | None

    def continuation(self, parameters: Mapping[str, str]) -> str:
        """The query string of the next page, given that of this one."""
        position = {"offset": self.next_offset, "build": self.build}
        merged = {**parameters, **position, "via": None}
        return urlencode({name: value for name, value in merged.items() if value is not None})
