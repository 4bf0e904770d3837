"""An uploaded or pasted transcript as text, and as a table if it is one."""

import io
import zipfile
from contextlib import suppress
from typing import IO, Any

from django.utils.translation import gettext as _

from courses.catalogue.importing.columns import CODE, PARTS, TERM
from courses.records import grading
from courses.records.entries import Entry
from courses.records.importing import CREDITS, GRADE
from courses.records.models import Taken
from courses.records.pasting import headings, results
from courses.records.pasting.lines import Read, numbered
from recommender.errors import Refused
from recommender.importing.tables import BadFile, Field, read_table
from recommender.importing.tables.delimited import dialects
from recommender.importing.tables.errors import LargeWorkbook
from recommender.importing.tables.reader import OLE_SIGNATURE, ZIP_SIGNATURE

MAX_BYTES = 100_000
MAX_UNPACKED_BYTES = 25 * MAX_BYTES
MAX_WORKBOOK_MEMORY = 100_000_000
MAX_LINES = 3000
MAX_COLUMNS = 50
# Each takes any cell, so that a bad one costs its own line and not the file.
_FIELDS = [
    Field(field.name, str.strip, synonyms=field.synonyms)
    for field in (CODE, TERM, *PARTS, GRADE, CREDITS, Field("title", str, synonyms=("name",)))
]


def sent(text: str, upload: IO[bytes] | None) -> bytes:
    """The file if there is one, or else the text. One byte past the limit tells enough."""
    data = upload.read(MAX_BYTES + 1) if upload else text.replace("\0", "").encode(errors="replace")
    if not data.strip():
        raise Refused(_("Paste your transcript’s text, or choose a file."))
    return data


def text_of(data: bytes) -> str:
    if data.startswith(b"%PDF"):
        raise Refused(
            _("A PDF cannot be read here. Open it, copy all of its text, and paste that.")
        )
    if len(data) > MAX_BYTES:
        raise _too_long()
    is_workbook = data.startswith(ZIP_SIGNATURE)
    try:
        text = _cells_of(data) if is_workbook else dialects(data)[0].utf8.decode()
    except LargeWorkbook:
        raise _too_long() from None
    except (BadFile, zipfile.BadZipFile, NotImplementedError, ValueError):
        text = None
    if text is None or data.startswith(OLE_SIGNATURE):
        raise Refused(_("That is not text, CSV or xlsx. Copy the transcript’s text, and paste it."))
    if len(text) > MAX_BYTES or len(text.splitlines()) > MAX_LINES:
        raise _too_long()
    return text


def table_in(text: str) -> list[Read] | None:
    """Its rows, if its columns are named and no heading between them names a term."""
    with suppress(BadFile):
        table = read_table(text.encode(), _FIELDS)
        named = table.columns.keys()
        if named & {"code", "number"} and len(named) > 1:
            lines = dict(numbered(text))
            if "term" in named or not any(map(headings.terms_in, lines.values())):
                places = map(table.line, range(len(table)))
                rows = zip(places, table.rows(), strict=True)
                return [Read(n, lines.get(n, ""), _entry(row)) for n, row in rows]
    return None


def _too_long() -> Refused:
    return Refused(
        _("That is more than %(lines)s lines or %(size)s kB. Add your transcript in parts.")
        % {"lines": f"{MAX_LINES:,}", "size": MAX_BYTES // 1000}
    )


def _cells_of(workbook: bytes) -> str:
    from recommender.importing.tables.workbook import worksheets

    with zipfile.ZipFile(io.BytesIO(workbook)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise _too_long()
    lines: list[str] = []
    for sheet in worksheets(workbook, MAX_WORKBOOK_MEMORY):
        if sheet.cells.height > MAX_LINES or sheet.cells.width > MAX_COLUMNS:
            raise _too_long()
        lines += ("\t".join(" ".join(cell.split()) for cell in row) for row in sheet.records(0))
    return "\n".join(lines)


def _entry(row: dict[str, Any]) -> Entry | None:
    def joined(*fields: str) -> str:
        return " ".join(filter(None, map(row.get, fields)))

    whole = joined("code")
    code = whole if whole[:1].isalpha() else joined("subject", "number" if not whole else "code")
    if not code:
        return None
    term = joined("term", "year")
    term = next((name for name, _place in headings.terms_in(term)), joined("term"))
    mark = grading.spelled(joined("grade"))
    source = results.SOURCES.get(mark.upper())
    grade = "" if source or mark.upper() in ("IP", "NR", "-") else mark
    credits = grading.points_of("".join(joined("credits").split()[:1]))
    return Entry(code, term, grade, credits, source or Taken.Source.TYPED, joined("title"))
