"""xlsx workbooks, with each cell turned into the text that a CSV file would hold."""

import io
import re
import subprocess
import sys
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from operator import itemgetter
from typing import Any

from python_calamine import CalamineError, CalamineSheet, CellError

from . import opening
from .errors import BadFile, LargeWorkbook
from .limits import HEADER_SEARCH_ROWS, MAX_SHEET_CELLS, MAX_UNPACKED_BYTES, MAX_WORKBOOK_MEMORY, MB

EXACT_BELOW = 1e15  # a spreadsheet keeps 15 digits
FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^<>]*?\br="([A-Z]{1,3})(\d{1,9})"[^<>]*(?<!/)>')
UNREADABLE = (
    "The file is a damaged workbook, or an archive of another kind. "
    "Save the table again as xlsx or CSV."
)


@dataclass(frozen=True, eq=False)
class Worksheet:
    cells: CalamineSheet
    delimiter = None

    @property
    def height(self) -> int:
        return self.cells.height

    def top(self) -> list[list[str]]:
        return list(islice(self.records(0), HEADER_SEARCH_ROWS))

    def records(self, start: int) -> Iterator[list[str]]:
        rows: Iterator[list[Any]] = self.cells.iter_rows(preserve_errors=True)
        for row in islice(rows, start, None):
            yield [cell if isinstance(cell, str) else _text(cell) for cell in row]

    def line(self, record: int) -> int:
        return record + 1


def worksheets(data: bytes, memory: int = MAX_WORKBOOK_MEMORY) -> list[Worksheet]:
    """The visible sheets that hold anything."""
    try:
        _check_size(data)
        _check_memory(data, memory)
        return [Worksheet(cells) for cells in opening.visible_sheets(data) if cells.height]
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise BadFile(UNREADABLE) from None


def _check_size(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise BadFile(UNREADABLE)
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise LargeWorkbook(
                f"The workbook unpacks to more than {MAX_UNPACKED_BYTES // MB} MB. "
                "Save the sheet as CSV."
            )
        for name in archive.namelist():
            if name.startswith("xl/worksheets/") and name.endswith(".xml"):
                _check_area(archive.read(name))


def _check_area(xml: bytes) -> None:
    """A sheet is loaded as a dense grid, so one stray cell far away would exhaust memory."""
    letters, height = {b"A"}, 0
    for column, row in map(itemgetter(1, 2), FILLED_CELL.finditer(xml)):
        letters.add(column)
        height = max(height, int(row))
    last = max(letters, key=lambda column: (len(column), column))
    width = sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(last[::-1]))
    if width * height > MAX_SHEET_CELLS:
        raise LargeWorkbook(
            f"A sheet reaches column {last.decode()} and row {height}, which is more than "
            f"{MAX_SHEET_CELLS:,} cells. Delete stray cells, or save the sheet as CSV."
        )


def _check_memory(data: bytes, memory: int) -> None:
    """Sizes do not tell it: many cells can each take a copy of one long text."""
    # With -P, this folder's `numbers` does not hide Python's own.
    command = [sys.executable, "-P", opening.__file__, str(memory)]
    if subprocess.run(command, input=data, capture_output=True, check=False).returncode:
        raise LargeWorkbook(
            f"The workbook is damaged, or takes more than {memory // MB:,} MB of memory to open. "
            "Delete stray cells and other sheets, or save the sheet as CSV."
        )


def _text(cell: Any) -> str:
    if isinstance(cell, bool):
        return "true" if cell else "false"
    if isinstance(cell, int | float):
        # The exponent shows that digits were lost, so that such a number is refused as a key.
        return f"{cell:.15g}" if abs(cell) < EXACT_BELOW else f"{cell:.14E}"
    return cell.value if isinstance(cell, CellError) else str(cell)
