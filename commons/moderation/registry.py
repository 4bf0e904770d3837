"""What higher apps tell moderation about themselves, in `ready()`."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from commons.accounts.models import User
from recommender.models import Item, Person


class Content(NamedTuple):
    """Something that a person wrote, as it is now."""

    kind: str
    id: int
    author: Person
    # Where it was written.
    item: Item
    title: str
    text: str
    url: str
    edited: bool
    is_markdown: bool = True
    # Moderators learn neither who wrote it nor who reported it, who is seldom the author.
    anonymous: bool = False

    @property
    def shown_author(self) -> Person | None:
        return None if self.anonymous else self.author


class Reportable(NamedTuple):
    # Those of these ids that still exist.
    contents: Callable[[Sequence[int]], list[Content]]
    # Raises Forbidden unless the actor may judge what was written in the item.
    require_moderator: Callable[[User, Item], None]
    # The action that deletes one. It calls `reports.close`.
    delete: Callable[[User, int], object]
    # The name of the page where staff act on the unnamed authors of what they have deleted.
    sanctions: str = ""


REPORTABLE: dict[str, Reportable] = {}
