"""What is asked of the pipeline, and what it answers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import urlencode

from django.utils.translation import gettext as _

from recommender.algorithms import MEASURES, MODELS
from recommender.algorithms.models import Model
from recommender.errors import Refused
from recommender.models import Viewer
from recommender.serving.boosts import Boost
from recommender.serving.filters import Screen

if TYPE_CHECKING:
    from recommender.serving.steering import Steering

GRID_SIZE = 12
DEFAULT_MEASURE = "l2"
RAW_LINKS, SVD = LINK_MEASURES = ("links", "svd")
ALL_MEASURES = (*MEASURES, *LINK_MEASURES)
NEUTRAL_DIAL = 0.5
# A list ends here, however far someone pages.
MAX_DEPTH = 1000
# A person's own list ends sooner, since its address holds all that they have seen.
MAX_SEEN = 300
# A method that starts with this names a workflow.
WORKFLOW = "workflow:"
# What a workflow's parameters start with, in a query string or a form.
PARAMETER = "param."


@dataclass(frozen=True)
class Query:
    catalogue: str
    viewer: Viewer
    # The subjects, each of which gets a listing of its own: the keys of items, or else `people`.
    items: Sequence[str] = ()
    measure: str | None = None
    # From 0 (niche) through 0.5 (the same as `l2`) to 1 (popular).
    dial: float | None = None
    # By the names in `filters.FILTERS`.
    filters: Mapping[str, Any] = field(default_factory=dict)
    boosts: Sequence[Boost] = ()
    offset: int = 0
    limit: int = GRID_SIZE
    # Read this build for as long as it is kept, so that later pages continue the first.
    build: int | None = None
    # False leaves pinned items where their scores put them. Removed ones stay out.
    pins: bool = True
    # Leaves the places after these to items that are alike in words.
    most_computed: int | None = None
    # From `attribution.visitor_of`. Without one, nothing about this showing is counted.
    visitor: int | None = None
    # The id of the person that the visitor stands for, if they are not the viewer.
    person: int | None = None

    # The ids of people, where 0 is a stranger. The caller must have the right to their lists.
    people: Sequence[int] = ()
    method: str | None = None
    # The ids of items that count as chosen by each of them, for this list alone.
    basket: Sequence[int] = ()
    # The ids of the only items to list. All of them come back, even those that the person has had.
    supplied: Sequence[int] | None = None
    # A workflow's, which may also be the method for items.
    parameters: Mapping[str, Any] = field(default_factory=dict)
    # Takes the place of the published model of that method.
    model: Model | None = None
    # Takes the place of the catalogue's screen, for one person.
    screen: Screen | None = None
    # What that person may be given although they have had it, unless they dismissed it.
    again: frozenset[int] = frozenset()
    # Whether a workflow's list goes on with the fallbacks, as any other method's does.
    fall_back: bool = False
    # The ids of the items on earlier pages. A person's list shifts as they join, so it cannot be
    # paged by offset.
    seen: Sequence[int] = ()
    # Whether `method` is only the page's usual one, which a winner or an experiment may replace.
    unchosen: bool = False
    # Whether the page draws a listing's `variant`. If not, it is in no experiment on layout.
    draws_variants: bool = False

    # In place of subjects: one list that is like some items and unlike others.
    steering: "Steering | None" = None

    def __post_init__(self) -> None:
        check_method(self.measure, self.dial)
        if self.workflow is not None and self.basket:
            raise Refused(_("A workflow reads stored feedback, not a basket. Choose a model."))
        if self.workflow is not None:
            return
        if self.method not in (None, *MODELS):
            raise Refused(
                _("There is no method “%(name)s”. Choose from: %(known)s.")
                % {"name": self.method, "known": ", ".join([*MODELS, f"{WORKFLOW}NAME"])}
            )
        if self.parameters:
            raise Refused(_("Parameters are for a workflow. Name one as the method."))

    @property
    def workflow(self) -> str | None:
        method = self.method or ""
        return method.removeprefix(WORKFLOW) if method.startswith(WORKFLOW) else None


def check_method(measure: str | None, dial: float | None) -> None:
    if measure not in (None, *ALL_MEASURES):
        raise Refused(
            _("There is no measure “%(name)s”. Choose from: %(known)s.")
            % {"name": measure, "known": ", ".join(ALL_MEASURES)}
        )
    if dial is not None and not 0 <= dial <= 1:
        raise Refused(_("The dial runs from 0 (niche) to 1 (popular)."))
    if dial is not None and measure not in (None, DEFAULT_MEASURE):
        raise Refused(_("The dial adjusts the l2 measure. Leave out one or the other."))


class Subject(NamedTuple):
    """The item that a list is about or, with only an id, the person that it is for."""

    id: int
    key: str = ""
    title: str = ""
    text: str = ""
    # As the viewer, or else the owners, chose. Only `l2` has a dial.
    measure: str = ""
    dial: float | None = None
    off: bool = False
    # Its list's default method and the salt of its experiment, if it has them.
    default: str | None = None
    salt: str | None = None
    # Whether its catalogue has links.
    linked: bool = False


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
    query: Query
    subject: Subject
    cards: list[Card]
    build: int | None
    next_offset: int | None
    # A workflow's group of people was too small to say anything.
    too_few: bool = False
    # In an experiment on layout, its kind and the arm to draw, such as ("size", "large").
    variant: tuple[str, str] | None = None
    # An experiment, or the winner of one, took the place of a person's `unchosen` method.
    replaced: bool = False

    def continuation(self, parameters: Mapping[str, Any]) -> str:
        """The query string of the next page, given that of this one. Empty if there is none."""
        seen = [*self.query.seen, *(card.item["id"] for card in self.cards)]
        if self.next_offset is None or (self.query.people and len(seen) > MAX_SEEN):
            return ""
        position: dict[str, object] = {"offset": self.next_offset}
        if self.query.people:
            position = {"seen": ".".join(f"{pk:x}" for pk in seen)}
        merged = {**parameters, **position, "build": self.build, "via": None}
        given = {name: value for name, value in merged.items() if value is not None}
        return urlencode(given, doseq=True)
