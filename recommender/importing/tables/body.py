"""The rows under the header, dictionary-encoded a chunk at a time so that C does the looping."""

from array import array
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from itertools import count, islice, zip_longest
from statistics import median_high

import numpy as np

from .headers import Header
from .sheet import BrokenRecord
from .table import Column

CHUNK_ROWS = 256  # few enough to stay in the cache, and not to wake the garbage collector


class Body:
    """Reads the wanted columns as text, up to the first broken row, whose cause is `fault`."""

    def __init__(self, header: Header, wanted: set[int], required: list[int]):
        self.length = 0
        self.fault: str | None = None
        self._header = header
        self._anchor = min(required or wanted)  # blank or its own header only in odd rows
        self._width = max(column for column, name in enumerate(header.names) if name) + 1
        self._names = _plain(header.names[: self._width])
        self._anchor_names = _respellings(header.names[self._anchor])
        self._usual_length = _usual_length(header)
        self._last_is_required = self._width - 1 in required
        self._skipped = array("i")  # for each record left out, the number of rows before it
        self._indexes = {column: defaultdict[str, int](count().__next__) for column in wanted}
        self._codes = {column: array("i") for column in self._indexes}
        self._read()

    def columns(self) -> dict[int, Column]:
        """Hands the columns over, and frees the dictionaries that built them."""
        return {
            column: Column(list(self._indexes.pop(column)), np.frombuffer(codes, dtype=np.int32))
            for column, codes in self._codes.items()
        }

    def line(self, row: int) -> int:
        record = self._header.record + 1 + row + bisect_right(self._skipped, row)
        return self._header.sheet.line(record)

    def _read(self) -> None:
        records = self._header.sheet.records(self._header.record + 1)
        while self.fault is None:
            chunk: list[list[str]] = []
            try:
                chunk.extend(islice(records, CHUNK_ROWS))
            except BrokenRecord as error:
                self.fault = str(error)
            if not chunk:
                return
            self._add(self._regular_columns(chunk) or self._sifted_columns(chunk))

    def _regular_columns(self, chunk: list[list[str]]) -> list[tuple[str, ...]] | None:
        """The chunk transposed, unless it may hold a blank, overlong or header row."""
        if not self._width <= max(map(len, chunk)) <= self._usual_length:
            return None
        columns = list(zip_longest(*chunk, fillvalue=""))
        if (
            any(map(any, columns[self._width :]))
            or not all(map(str.strip, columns[self._anchor]))
            or not self._anchor_names.isdisjoint(columns[self._anchor])
        ):
            return None
        return columns

    def _sifted_columns(self, chunk: list[list[str]]) -> list[tuple[str, ...]]:
        rows: list[list[str]] = []
        for cells in chunk:
            row = cells[: self._width] + [""] * (self._width - len(cells))
            if not "".join(cells).strip() or (self._width > 1 and _plain(row) == self._names):
                self._skipped.append(self.length + len(rows))
            elif self._overflows(cells):
                self.fault = (
                    f"the row has more cells than the header's {self._width}. Put quotes around "
                    "any cell that holds the separator, or give every column a header"
                )
                break
            else:
                rows.append(row)
        return list(zip(*rows, strict=True))

    def _overflows(self, cells: list[str]) -> bool:
        """An unquoted separator pushes out the last cell, which shows even if that is blank."""
        too_long = len(cells) > self._usual_length and not self._last_is_required
        return too_long or bool("".join(cells[self._width :]).strip())

    def _add(self, columns: list[tuple[str, ...]]) -> None:
        if columns:
            self.length += len(columns[0])
            for column, index in self._indexes.items():
                self._codes[column].fromlist(list(map(index.__getitem__, columns[column])))


def _usual_length(header: Header) -> int:
    """Some programs end every row but the header with a separator."""
    lengths = [len(cells) for cells in header.sheet.top()[header.record + 1 :] if any(cells)]
    return max(len(header.names), median_high(lengths or [0]))


def _respellings(name: str) -> set[str]:
    """A header cell as it may come again in files joined end to end, byte-order marks and all."""
    cases = {name, name.lower(), name.upper(), name.title()}
    return {form.format(case) for case in cases for form in ("{}", "{} ", "\ufeff{}", '\ufeff"{}"')}


def _plain(cells: Iterable[str]) -> list[str]:
    return [cell.strip('\ufeff" ').casefold() for cell in cells]
