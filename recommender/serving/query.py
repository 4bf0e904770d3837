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

    def __post_init__(self) -> None:
        if self.measure not in (None, *MEASURES):
            raise Refused(
                _("There is no measure “%(name)s”. Choose from: %(known)s.")
                % {"name": self.measure, "known": ", ".join(MEASURES)}
            )
        if self.dial is not None and not 0 <= self.dial <= 1:
            raise Refused(_("The dial runs from 0 (niche) to 1 (popular)."))
        if self.dial is not None and self.measure not in (None, DEFAULT_MEASURE):
            raise Refused(_("The dial adjusts the l2 measure. Leave out one or the other."))


class Subject(NamedTuple):
    """The item that a list is about."""

    id: int
    key: str
    title: str
    text: str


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

    def continuation(self, parameters: Mapping[str, str]) -> str:
        """The query string of the next page, given that of this one."""
        position = {"offset": self.next_offset, "build": self.build}
        return urlencode({**parameters, **{k: v for k, v in position.items() if v is not None}})
