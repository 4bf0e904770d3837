"""Cells that name one instructor or several."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from courses.catalogue.importing.resolving import instructor_key
from recommender.importing.tables import Field, Table, cells
from recommender.importing.tables.parsing import ColumnParser, is_placeholder

_name = cells.line(200)
_BETWEEN = re.compile(r"[;/|\r\n]|\s(?:&|and)\s")
_ROLE = re.compile(r"\((?:p|pi|primary)\)", re.IGNORECASE)
# Such as “Ann Lee” or “A. Lee”, but not the “Mary A.” of “De Luca, Mary A.”
_WHOLE_NAME = re.compile(r"\S\s+\S*\w\w\s*$")


class Names(ColumnParser):
    """Commas part people only in a column that never writes “Lee, Ann”."""

    def for_column(self, column: Sequence[str], delimiter: str | None) -> Callable[[str], Any]:
        pieces = [piece for cell in column for piece in _pieces(cell) if "," in piece]
        halves = (half for piece in pieces for half in piece.split(",") if half.strip())
        return partial(_names, all(map(_WHOLE_NAME.search, halves)))


def _pieces(cell: str) -> list[str]:
    return _BETWEEN.split(_ROLE.sub("", cell))


def _names(at_commas: bool, cell: str) -> tuple[str, ...] | None:
    """“Staff” names nobody, which a blank does not say."""
    if is_placeholder(cell):
        return None
    names = [name for p in _pieces(cell) for name in (p.split(",") if at_commas else [p])]
    return tuple(name for name in map(_name, names) if name and instructor_key(name))


INSTRUCTOR = Field(
    "instructor",
    Names(),
    synonyms=(
        "instructors", "instructor(s)", "primary instructor", "course instructor",
        "instructor name", "professor", "teacher", "lecturer",
    ),
)  # fmt: skip


def with_main_instructor(table: Table) -> Table:
    """`instructor` then holds the first name of each cell, in one spelling for each person."""
    spelling: dict[str, str] = {}

    def main(names: tuple[str, ...] | None) -> str | None:
        return spelling.setdefault(instructor_key(names[0]), names[0]) if names else None

    return table.derived("instructor", main, "instructor")
