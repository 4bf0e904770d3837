"""How a client describes its catalogue to the engine."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import Expression, F, QuerySet
from django.utils.translation import gettext as _

from recommender.errors import Unknown
from recommender.models.catalogue import Catalogue


class Viewer(NamedTuple):
    """Whose permissions apply."""

    person_id: int | None
    is_staff: bool = False

    @classmethod
    def of(cls, user: Any) -> "Viewer":
        """The viewer behind `request.user`, signed in or not."""
        return cls(user.person_id, user.is_staff) if user.is_authenticated else ANONYMOUS


ANONYMOUS = Viewer(None)


@dataclass(frozen=True)
class Signal:
    """Rows of a client's table that each tie one person to one item, and their field names."""

    rows: Callable[[], QuerySet[Any]]
    person: str
    item: str
    activity: str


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
    memberships: Signal
    # What a card needs beyond the item's id, key, title and size.
    card_fields: Callable[[Viewer], Mapping[str, Expression | F]]
    url: Callable[[Mapping[str, Any]], str]
    # Words for "this many people hold both items".
    overlap_reason: Callable[[int], str]
    # Adds the client's rows for new items, given their ids and keys.
    adopt: Callable[[Sequence[int], Sequence[str]], None]

    @cached_property
    def card_columns(self) -> tuple[str, ...]:
        return ("id", "key", "title", "size", *self.card_fields(ANONYMOUS))

    def catalogue(self) -> Catalogue:
        return Catalogue.objects.get(key=self.key)

    def mark_changed(self) -> None:
        Catalogue.objects.filter(key=self.key).mark_changed()


DOMAINS: dict[str, Domain] = {}


def domain_of(key: str) -> Domain:
    if key not in DOMAINS:
        raise Unknown(
            _("There is no catalogue “%(key)s”. Choose from: %(known)s.")
            % {"key": key, "known": ", ".join(DOMAINS)}
        )
    return DOMAINS[key]
