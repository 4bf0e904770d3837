"""Opening a workbook. Run as a program, it tries that on its standard input, in so many bytes.

A file of a few kilobytes can ask for terabytes, and the library then ends its whole process.
"""

import io
import sys
from contextlib import suppress

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    SheetTypeEnum,
    SheetVisibleEnum,
)


def _try_within(memory: int) -> None:
    with suppress(ImportError, ValueError, OSError):  # Not every system has these limits.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
    with suppress(CalamineError, ValueError, RuntimeError):  # The caller meets these itself.
        visible_sheets(sys.stdin.buffer.read())


def visible_sheets(data: bytes) -> list[CalamineSheet]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    return [
        book.get_sheet_by_name(sheet.name, load_merged_cells=False)
        for sheet in book.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    ]


if __name__ == "__main__":
    _try_within(int(sys.argv[1]))
