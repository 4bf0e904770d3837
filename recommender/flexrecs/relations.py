"""The tables that a catalogue lets workflows read. Nothing else can be named in one."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple

from django.db.models import QuerySet


class HeldOut(NamedTuple):
    """Marks a run for offline scoring, inside `hiding.hiding`."""

    # The asker's hidden items, which a computed relation must treat as never chosen.
    items: Collection[int] = ()
    # Given a model's name, ids and scores from a fit that did not see the hidden rows.
    scores: Callable[[str], tuple[Any, Any]] | None = None


class Ask(NamedTuple):
    """One run of a workflow. These are ids, and 0 is nobody or nothing."""

    person: int = 0
    # Who reads the list: as a rule the same person.
    viewer: int = 0
    item: int = 0
    held_out: HeldOut | None = None


class Column(NamedTuple):
    type: Literal["item", "person", "number", "text"]
    # A person's own value, which cannot be selected on and leaves only in an average.
    private: bool = False
    # Of a private number: the lowest, the highest, and what small groups are drawn towards.
    scale: tuple[float, float, float] | None = None
    # Set by the compiler, on what offline scoring may not read.
    sealed: bool = False


ITEM, PERSON, NUMBER, TEXT = Column("item"), Column("person"), Column("number"), Column("text")


def private(low: float, high: float, usual: float | None = None) -> Column:
    """A rating or a grade."""
    return Column("number", True, (low, high, (low + high) / 2 if usual is None else usual))


@dataclass(frozen=True, eq=False)
class Relation:
    """Give `rows` or `compute`. The columns of people and items are named `person` and `item`."""

    columns: Mapping[str, Column]
    # A `values_list` in the order of `columns`, or a list of them to be read as one. Its SQL is
    # kept, so it may use the Ask's ids as values, but must not branch on them.
    rows: Callable[[Ask], QuerySet[Any, Any] | list[QuerySet[Any, Any]]] | None = None
    # Rows worked out in Python on each run, and bound as one parameter.
    compute: Callable[[Ask], Iterable[Sequence[Any]]] | None = None
    # The asker may see every row, so no minimum group applies.
    shared: bool = False
    # No person has two rows for one item. Otherwise such rows are averaged, which takes time.
    unique: bool = False
    # Each item's `size` is its number of people here, and need not be counted.
    sized: bool = False
    # Columns worked out from everyone's ratings. Offline scoring cannot take hidden ones out.
    summaries: Collection[str] = ()
    description: str = ""
    # Words for these people, which a reason shows in place of the label of a choice of them.
    called: Callable[[Ask], str] | None = None

    def __post_init__(self) -> None:
        # The compiler knows people's rows by this name.
        about_people = any(its.private or its.type == "person" for its in self.columns.values())
        people = [name for name, its in self.columns.items() if its.type == "person"]
        if people != ["person"] * about_people:
            raise ValueError("Rows about people need one PERSON column, named “person”.")


# By catalogue: what its client adds to, or puts in place of, the standard relations.
RELATIONS: dict[str, dict[str, Relation]] = {}
FOLDERS: dict[str, Path] = {}


def expose(catalogue: str, relations: Mapping[str, Relation], folder: Path | None = None) -> None:
    """Call it in `ready()`. `folder` holds the catalogue's own workflow files."""
    RELATIONS.setdefault(catalogue, {}).update(relations)
    if folder:
        FOLDERS[catalogue] = folder
