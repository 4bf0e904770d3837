"""From a column of text to a column of values, parsing each distinct cell once."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from itertools import count
from typing import Any

import numpy as np

from . import formulas
from .errors import quoted
from .limits import MAX_CELL_LENGTH
from .table import Column, Field

# What databases and statistics programs write for no value. As a key or a text, each is itself.
PLACEHOLDERS = frozenset({"na", "n/a", "#n/a", "nan", "nat", "null", "none", "\\n", "-", "–", "—"})


class ColumnParser(ABC):
    """A parser that needs the whole column to read a cell, as 01/02/2024 and 1,234 do."""

    @abstractmethod
    def for_column(self, cells: Sequence[str], delimiter: str | None) -> Callable[[str], Any]:
        """The parser for these distinct cells. A workbook has no delimiter."""

    def __call__(self, cell: str) -> Any:
        return self.for_column([cell], ",")(cell)


class BadCell(Exception):
    def __init__(self, row: int, cause: str):
        self.row = row
        self.cause = cause


def parse_column(text: Column, field: Field, delimiter: str | None) -> Column:
    """Raises BadCell for the earliest bad row."""
    cells = formulas.restore_all(text.values)
    filled = list(filter(str.strip, cells))
    parse = field.parse
    if isinstance(parse, ColumnParser):
        parse = parse.for_column(filled, delimiter)
    if max(map(len, filled), default=0) > MAX_CELL_LENGTH:
        parse = _length_checked(parse)

    values: list[Any] = []
    cause = None
    try:
        if len(filled) == len(cells):
            values.extend(map(parse, cells))
        else:
            values.extend(parse(cell) if cell.strip() else None for cell in cells)
    except ValueError as error:
        cause = f"{quoted(cells[len(values)].strip())} {error}"
    # Cells are in order of first appearance, so the first bad one is in the earliest bad row.
    bad = len(values)
    if field.required and None in values:
        bad = values.index(None)
        cause = f"the {field.name} is missing. Fill it in, or delete the row"
    if cause:
        raise BadCell(int(np.argmax(text.codes == bad)), cause)
    return _merged(values, text.codes)


def is_placeholder(cell: str) -> bool:
    return cell.strip().lower() in PLACEHOLDERS


def _length_checked(parse: Callable[[str], Any]) -> Callable[[str], Any]:
    def checked(cell: str) -> Any:
        if len(cell) > MAX_CELL_LENGTH:
            raise ValueError(f"is longer than {MAX_CELL_LENGTH:,} characters. Shorten it")
        return parse(cell)

    return checked


def _merged(values: list[Any], codes: np.ndarray) -> Column:
    """Cells that parse to the same value share a code."""
    if len(set(values)) == len(values):
        return Column(values, codes)
    index = dict(zip(dict.fromkeys(values), count()))
    recoded = np.fromiter(map(index.__getitem__, values), dtype=np.int32, count=len(values))
    return Column(list(index), recoded[codes])
