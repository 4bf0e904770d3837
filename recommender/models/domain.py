"""How a client describes its catalogue to the engine."""

import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import Expression, F, Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from recommender.errors import Forbidden
from recommender.models.catalogue import Catalogue


class Viewer(NamedTuple):
    """Whose permissions apply."""

    person_id: int | None
    is_staff: bool = False
    # The catalogue whose read-write key was shown, or whose developer this is.
    manages: str = ""

    @classmethod
    def of(cls, user: Any) -> "Viewer":
        """The viewer behind `request.user`, signed in or not."""
        return cls(user.person_id, user.is_staff) if user.is_authenticated else ANONYMOUS


ANONYMOUS = Viewer(None)


def require_staff(actor: Viewer) -> None:
    if not actor.is_staff:
        raise Forbidden(_("Only staff may do this."))


def require_manager(actor: Viewer, catalogue: str) -> None:
    if not (actor.is_staff or (catalogue and actor.manages == catalogue)):
        raise Forbidden(_("Only staff, or a catalogue’s own read-write key, can do that."))


def managed_by(actor: Viewer) -> Q:
    """Of rows that have a `catalogue`: all for staff, and their own for whoever manages one."""
    require_manager(actor, actor.manages)
    return Q() if actor.is_staff else Q(catalogue__key=actor.manages)


@dataclass(frozen=True)
class Signal:
    """Rows of a client's table that each tie one person to one item, and their field names."""

    rows: Callable[[], QuerySet[Any]]
    person: str
    item: str
    # A membership's activity, or the rating.
    value: str = ""
    time: str = ""
    # True where the recommender led to it, which evaluation must not take for its own success.
    prompted: str = ""


@dataclass(frozen=True)
class LinkSignal:
    """Rows of a client's table that each lead from one item to another, and their field names."""

    rows: Callable[[], QuerySet[Any]]
    source: str
    target: str


class NewPost(NamedTuple):
    person_id: int
    item_id: int
    text: str
    time: datetime | None
    spam: bool | None


@dataclass(frozen=True)
class Posts:
    """What people have signed, and staff may read. Never anything anonymous."""

    # With `person`, `item`, `heading`, `text`, `time`, and a nullable column `spam` that hides it.
    rows: Callable[[], QuerySet[Any]]
    add: Callable[[Sequence[NewPost]], None]
    # The person and the fingerprint of each post of these people that was edited or deleted.
    withdrawn: Callable[[Sequence[int]], set[tuple[int, str]]] = lambda people: set()


@dataclass(frozen=True, eq=False)
class Domain:
    """A catalogue's rules. Querysets are of `Item` or of a model that extends it.

    They are compiled once (see `recommender.sql.compiled`), so they may use a viewer's
    `person_id` as a value, but must not branch on it.
    """

    key: str
    realm: str
    # The items that may appear in a list and count in a build.
    listed: Callable[[], QuerySet[Any]]
    # The items that a viewer may open.
    visible_to: Callable[[Viewer], QuerySet[Any]]
    # Words for "this many people hold both items".
    overlap_reason: Callable[[int], str]
    # What a card needs beyond the engine's own columns.
    card_fields: Callable[[Viewer], Mapping[str, Expression | F]] = lambda viewer: {}
    # The path of a card's page, if it has one.
    url: Callable[[Mapping[str, Any]], str] = lambda card: ""
    # Adds the client's rows for new items, given their ids and keys.
    adopt: Callable[[Sequence[int], Sequence[str]], None] = lambda ids, keys: None
    # Those of the keys that stand for another, such as a merged item's, each with that other.
    other_keys: Callable[[Sequence[str]], Mapping[str, str]] = lambda keys: {}
    # The ids of the items that typed text names other than by their words, best first.
    named: Callable[[str], list[int]] = lambda text: []
    # Applies the filters that the engine does not know to listed items.
    narrow: Callable[[QuerySet[Any], Mapping[str, Any]], QuerySet[Any]] = lambda items, by: items
    # The values of its `level` filter, if `narrow` has one.
    levels: Callable[[], Sequence[int]] = lambda: ()
    # Whether people know an item by its key as well as its title, like a course by its code.
    known_by_key: bool = False
    # Words for an item that is recommended because of a membership, whose `title` they name.
    join_reason: str = gettext_noop("Because you joined %(title)s")

    # The client's own signals, beside the engine's feedback and ratings. With memberships, they
    # alone make items related, and the client keeps each item's size.
    memberships: Signal | None = None
    ratings: Signal | None = None
    # Rows that count for nothing, but keep an item out of the person's own lists.
    holdings: Signal | None = None
    # The client's own links, beside the engine's.
    links: Sequence[LinkSignal] = ()
    # The client's own posts, in place of the engine's.
    posts: Posts | None = None
    # Its other evidence of spam, as "joins" and "ratings", with the rows of suspended people.
    conduct: Mapping[str, Signal] = field(default_factory=dict)
    # Staff may not learn what a person has rated or tagged on the site, nor even how much.
    anonymous: bool = False
    # Without one, the lowest and highest rating given.
    scale: tuple[float, float] | None = None
    # What feedback of each kind is worth. Any other kind is worth 1.
    weights: Mapping[str, float] = field(default_factory=dict)
    # Fewer people than this are never the evidence for a prediction, or for “people like you”.
    min_raters: int = 1
    # Nor for two items being related. One shared member is noise, and points at a person.
    min_overlap: int = 2

    # Whether a join is a vote in an experiment even from someone who does not hold the base.
    any_join_counts: bool = False
    # Whether its page of related items can draw the variants of an experiment on layout.
    draws_variants: bool = False

    @cached_property
    def card_columns(self) -> tuple[str, ...]:
        return ("id", "key", "title", "size", "language", *self.card_fields(ANONYMOUS))

    def current_keys(self, keys: Sequence[str]) -> list[str]:
        """The key that each of these stands for, as a rule itself."""
        composed = [unicodedata.normalize("NFC", key) for key in keys]
        others = self.other_keys(composed)
        return [others.get(key, key) for key in composed]

    def catalogue(self) -> Catalogue:
        return Catalogue.objects.get(key=self.key)

    def mark_changed(self) -> None:
        Catalogue.objects.filter(key=self.key).mark_changed()
