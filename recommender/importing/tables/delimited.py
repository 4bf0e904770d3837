"""CSV and its relatives. The dialect is the one under which the wanted header appears."""

import csv
import io
import re
from array import array
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING

from .errors import bad_line
from .limits import HEADER_SEARCH_ROWS, MAX_CELL_LENGTH, MAX_LINE_BYTES, MB, WIDEST_SHEET
from .sheet import BrokenRecord
from .text import decoded, unfenced

if TYPE_CHECKING:
    from _csv import Reader

DELIMITERS = ",;\t|"
SEP_LINE = re.compile(r'"?sep=([^\w"\r\n ])', re.IGNORECASE)
SINGLE_QUOTED_HEADER = re.compile(r"'[^'\r\n]+'[,;\t|] *'")
FIRST_LINE_ENDS_IN_CR = re.compile(rb"[^\r\n]*+\r")


@dataclass(frozen=True, eq=False)
class DelimitedSheet:
    utf8: bytes
    delimiter: str
    quote: str

    @property
    def height(self) -> int:
        return max(self.utf8.count(b"\n"), self.utf8.count(b"\r"))

    def top(self) -> list[list[str]]:
        records: list[list[str]] = []
        with suppress(csv.Error):
            for cells in islice(self._split(self._lines()), HEADER_SEARCH_ROWS):
                records.append(cells[: WIDEST_SHEET + 1])
                if len(cells) > WIDEST_SHEET:
                    break
        return records

    def records(self, start: int) -> Iterator[list[str]]:
        lines = self._lines()
        list(islice(self._split(lines), start))  # stray quotes in a title are no fault
        try:
            yield from self._split(lines, strict=True)
        except csv.Error as error:
            raise BrokenRecord(_cause(error)) from None

    def line(self, record: int) -> int:
        return self._first_lines[record]

    @cached_property
    def _first_lines(self) -> "array[int]":
        reader = self._split(self._lines())
        starts = array("i", [1])
        with suppress(csv.Error):
            starts.extend(reader.line_num + 1 for _ in reader)
        return starts

    def _lines(self) -> io.TextIOWrapper:
        # Inside a cell, a CR is a line end if the file's lines end so, and otherwise it is data.
        newline = None if FIRST_LINE_ENDS_IN_CR.match(self.utf8) else ""
        return io.TextIOWrapper(io.BytesIO(self.utf8), encoding="utf-8", newline=newline)

    def _split(self, lines: Iterator[str], strict: bool = False) -> "Reader":
        return csv.reader(
            lines,
            delimiter=self.delimiter,
            quotechar=self.quote,
            skipinitialspace=True,
            strict=strict,
        )


def dialects(data: bytes) -> list[DelimitedSheet]:
    """The file under each dialect that it may have, the likeliest first."""
    text = unfenced(decoded(data))
    utf8 = text.encode()
    _check_lines(utf8)
    declared = SEP_LINE.match(text)
    quote = "'" if SINGLE_QUOTED_HEADER.match(text) else '"'
    delimiters = (declared[1] if declared else "") + DELIMITERS
    return [DelimitedSheet(utf8, delimiter, quote) for delimiter in delimiters]


def _check_lines(utf8: bytes) -> None:
    if (nul := utf8.find(b"\0")) >= 0:
        raise bad_line(
            _line_at(utf8, nul),
            'there is a NUL byte, so the file is damaged or is not text. Save it as "CSV UTF-8"',
        )
    for start in range(0, len(utf8) - MAX_LINE_BYTES, MAX_LINE_BYTES):
        if all(utf8.find(end, start, start + MAX_LINE_BYTES) < 0 for end in b"\n\r"):
            raise bad_line(
                _line_at(utf8, start),
                f"it is longer than {MAX_LINE_BYTES // MB} MB. Put each row on a line of its own",
            )


def _line_at(utf8: bytes, offset: int) -> int:
    lf, cr, both = (utf8.count(end, 0, offset) for end in (b"\n", b"\r", b"\r\n"))
    return lf + cr - both + 1


def _cause(error: csv.Error) -> str:
    if "field limit" in str(error):
        return (
            f"a cell is longer than {MAX_CELL_LENGTH:,} characters, or its opening quote is never "
            "closed. Shorten the cell or close the quote"
        )
    return (
        "a cell opens with a quote that is not closed at the cell's end. Close the quote, "
        'and write each quote inside the cell twice, as in "a ""b"" c"'
    )
