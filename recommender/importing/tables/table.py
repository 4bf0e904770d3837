"""What a kind asks of a file, and what it gets back."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from .errors import BadFile, bad_line


@dataclass(frozen=True)
class Field:
    """`parse` gets each distinct non-blank cell, untrimmed, and raises ValueError(cause).

    A required field needs its column, and a value in every row.
    """

    name: str
    parse: Callable[[str], Any]
    required: bool = False
    synonyms: tuple[str, ...] = ()
    # Headers that match only if no synonym does.
    last_resorts: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Column:
    """Row i holds `values[codes[i]]`. Values are distinct, in order of first appearance."""

    values: list[Any]
    codes: np.ndarray

    def __len__(self) -> int:
        return len(self.codes)

    def __iter__(self) -> Iterator[Any]:
        return map(self.values.__getitem__, self.codes.data)


@dataclass(frozen=True, eq=False)
class Table:
    """A file's data rows, counted from 0, without its titles, headers and blank rows."""

    columns: dict[str, Column]
    extras: dict[str, Column]
    ignored: list[str]
    # What was read as it stands, though it may not be what was meant.
    notes: list[str]
    _headers: dict[str, str]
    _length: int
    _line: Callable[[int], int]

    def __len__(self) -> int:
        return self._length

    def rows(self) -> Iterator[dict[str, Any]]:
        for _, *values in zip(range(len(self)), *self.columns.values(), strict=True):
            yield dict(zip(self.columns, values, strict=True))

    def derived(self, field: str, make: Callable[..., Any], *sources: str) -> "Table":
        """With a column made from others. `make` is called once for each distinct combination of
        their values, where a missing column gives None, and may raise ValueError(cause)."""
        blank = Column([None], np.zeros(len(self), np.int64))
        columns = [self.columns.get(name, blank) for name in sources]
        combined = blank.codes
        for column in columns:
            combined = np.unique(combined * len(column.values) + column.codes, True, True)[2]
        first = np.unique(combined, return_index=True)[1]
        made: dict[Any, int] = {}
        codes = np.zeros(len(first), np.int64)
        for row in np.sort(first).tolist():
            try:
                value = make(*(column.values[column.codes[row]] for column in columns))
            except ValueError as cause:
                raise self.error(row, field, str(cause)) from None
            codes[combined[row]] = made.setdefault(value, len(made))
        return replace(self, columns=self.columns | {field: Column(list(made), codes[combined])})

    def without(self, *fields: str) -> "Table":
        return replace(self, columns={k: v for k, v in self.columns.items() if k not in fields})

    def ignoring(self, field: str) -> "Table":
        """Its column has turned out to hold something else."""
        return replace(self.without(field), ignored=[*self.ignored, self._headers[field]])

    def line(self, row: int) -> int:
        """The line on which the row starts, as an editor or spreadsheet numbers it."""
        return self._line(int(row))

    def error(self, row: int, field: str, cause: str) -> BadFile:
        """The refusal for a rule that a kind checks itself, under the file's own header."""
        return bad_line(self.line(row), cause, self._headers.get(field, field))
