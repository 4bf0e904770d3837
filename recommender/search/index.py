"""What a client registers, and what it searches within."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.db.models import Model, QuerySet

from recommender.models import Domain, Item, Tag


@dataclass(frozen=True)
class Index:
    """The text columns of one table, by weight: a match in `title` beats one in `text`."""

    name: str
    model: type[Model]
    title: tuple[str, ...] = ()
    text: tuple[str, ...] = ()

    @property
    def table(self) -> str:
        return f"search_{self.name}"

    @property
    def source(self) -> str:
        return self.model._meta.db_table

    @property
    def columns(self) -> list[str]:
        return [f'"{name}"' for name in (*self.title, *self.text)]

    def texts(self, row: str) -> str:
        """SQL for the title and the text of the row that goes by this name."""
        return f"{self.joined(row, self.title)}, {self.joined(row, self.text)}"

    @staticmethod
    def joined(row: str, names: tuple[str, ...]) -> str:
        return " || ' ' || ".join(f"COALESCE({row}.\"{name}\", '')" for name in names) or "''"

    def has_text(self, row: str) -> str:
        """SQL for whether the row is worth indexing. Most imported people have no name."""
        return " OR ".join(f"{row}.{column} <> ''" for column in self.columns)


@dataclass(frozen=True)
class Scope:
    """The rows of an index that a search may find.

    `rows(viewer, **values)` is a queryset of the index's model, or of one that extends it. It
    holds the visibility rule, and is compiled once: see `recommender.sql.compiled`.
    """

    index: Index
    rows: Callable[..., QuerySet[Any]]
    # Columns of the index's table that decide among equally good matches. An index should serve.
    order: tuple[str, ...] = ("-id",)
    # Whether it holds few of the table's rows, which a walk would pass the whole table to find.
    narrow: bool = False


ITEMS = Index("item", Item, title=("title",), text=("text", "tag_words"))
TAGS = Index("tag", Tag, title=("name",))

# Clients append theirs in `ready()`, and `migrate` installs them.
INDEXES = [ITEMS, TAGS]
# Each gives the ids that people prefer for a text, with their shares of its clicks, largest first.
PREFERENCES: list[Callable[[Domain, str], dict[int, float]]] = []
