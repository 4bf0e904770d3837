"""From a file's rows to records: duplicates collapse, and rows that disagree are refused."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from django.utils.translation import gettext as _

from recommender.importing.tables import Column, Table


@dataclass(frozen=True)
class Records:
    """One entry per record, ordered by where its identifying values first appear in the file."""

    count: int
    columns: dict[str, Column]
    # For a repeatable field, each record's distinct values.
    repeated: dict[str, list[list[Any]]]

    def values(self, field: str, rows: slice | np.ndarray) -> list[Any]:
        """The field's values in these records. None stands for a blank or missing cell."""
        column = self.columns[field]
        return list(Column(column.values, np.ascontiguousarray(column.codes[rows])))

    def only(self, rows: np.ndarray) -> "Records":
        """These records, without any value that only the others had."""
        columns = {}
        for name, column in self.columns.items():
            codes = column.codes[rows]
            used = np.bincount(codes, minlength=len(column.values)) > 0
            values = [column.values[code] for code in np.flatnonzero(used).tolist()]
            columns[name] = Column(values, (used.cumsum() - 1)[codes])
        repeated = {name: [each[row] for row in rows] for name, each in self.repeated.items()}
        return Records(len(rows), columns, repeated)

    def distinct(self, unique: Sequence[str]) -> "Records":
        """The first of the records that share these fields."""
        identities = _identities(self.columns, unique, self.count)
        return self.only(np.unique(identities, return_index=True)[1])


def _identities(columns: dict[str, Column], unique: Sequence[str], count: int) -> np.ndarray:
    identity = np.zeros(count, np.int64)
    for name in filter(columns.__contains__, unique):
        if identity.max(initial=0) > 2**31:  # The product of four large columns would overflow.
            identity = np.unique(identity, return_inverse=True)[1]
        identity = identity * len(columns[name].values) + columns[name].codes
    return identity


def collapse(table: Table, unique: Sequence[str], repeatable: Sequence[str] = ()) -> Records:
    identity = _identities(table.columns, unique, len(table))
    _distinct, first, record = np.unique(identity, return_index=True, return_inverse=True)

    columns, repeated = {}, {}
    for name, column in table.columns.items():
        if name in repeatable:
            repeated[name] = _gather(column, record, len(first))
        elif name in unique or len(first) == len(table):
            columns[name] = Column(column.values, column.codes[first])
        else:
            columns[name] = _merge(table, name, record, first, unique)
    return Records(len(first), columns, repeated)


def _gather(column: Column, record: np.ndarray, count: int) -> list[list[Any]]:
    gathered: list[dict[Any, None]] = [{} for _record in range(count)]
    for number, value in zip(record.tolist(), column, strict=True):
        if value is not None:
            gathered[number][value] = None
    return [list(values) for values in gathered]


def _merge(
    table: Table, name: str, record: np.ndarray, first: np.ndarray, unique: Sequence[str]
) -> Column:
    """Each record's one value. A blank cell gives way to a filled one."""
    column = table.columns[name]
    filled = np.flatnonzero(np.array([value is not None for value in column.values])[column.codes])
    numbers, earliest = np.unique(record[filled], return_index=True)
    source = first.copy()
    source[numbers] = filled[earliest]
    codes = column.codes[source]
    if len(differing := filled[column.codes[filled] != codes[record[filled]]]):
        row = differing[0]
        cause = _("line %(line)d has another value for the same %(fields)s. Keep one of them")
        details = {"line": table.line(source[record[row]]), "fields": " and ".join(unique)}
        raise table.error(row, name, cause % details)
    return Column(column.values, codes)
