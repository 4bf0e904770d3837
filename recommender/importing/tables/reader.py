"""From a file's bytes to a table, or to one message about its earliest fault."""

from collections.abc import Mapping, Sequence

from . import cells, doubts, headers
from .body import Body
from .delimited import dialects
from .errors import BadFile, bad_line, quoted
from .headers import Header
from .limits import MAX_CELL_LENGTH, MAX_CELLS, MAX_FILE_BYTES, MAX_LINES, MB
from .parsing import BadCell, parse_column
from .table import Column, Field, Table

ZIP_SIGNATURE = b"PK\x03\x04"
OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"


def read_table(
    data: bytes,
    fields: Sequence[Field],
    columns: Mapping[str, str] | None = None,
    keep_extras: bool = False,
) -> Table:
    """Read CSV, TSV or xlsx. `columns` maps a field to its header, and beats a match.

    A field that is mapped to "" is not read.
    """
    chosen = columns or {}
    by_name = {field.name: field for field in fields}
    if unknown := [name for name in chosen if name not in by_name]:
        raise BadFile(
            f"--column names the field {quoted(unknown[0])}, which this kind does not have. "
            f"Write FIELD=HEADER with one of: {', '.join(by_name)}."
        )
    header = max(possible_headers(data, fields, chosen), key=lambda header: header.likelihood)
    places = headers.places(header, fields, chosen)
    _check_area(header)
    extras = headers.extra_places(header, places.values()) if keep_extras else {}

    wanted = [(by_name[name], place) for name, place in places.items()]
    wanted += [(Field(name, cells.text(MAX_CELL_LENGTH)), place) for name, place in extras.items()]
    used = {place for _, place in wanted}
    body = Body(header, used, required=[place for field, place in wanted if field.required])
    parsed = _parse(header, body, wanted)
    keys = {
        header.names[place]: column
        for (field, place), column in zip(wanted, parsed, strict=True)
        if field.parse is cells.key
    }
    return Table(
        columns=dict(zip(places, parsed[: len(places)], strict=True)),
        extras=dict(zip(extras, parsed[len(places) :], strict=True)),
        ignored=[name for place, name in enumerate(header.names) if name and place not in used],
        notes=list(doubts.about_keys(keys)),
        _headers={field.name: header.names[place] for field, place in reversed(wanted)},
        _length=body.length,
        _line=body.line,
    )


def check_size(data: bytes) -> None:
    if len(data) > MAX_FILE_BYTES:
        raise BadFile(f"The file is larger than {MAX_FILE_BYTES // MB} MB. Split it into parts.")


def possible_headers(
    data: bytes, fields: Sequence[Field], chosen: Mapping[str, str]
) -> list[Header]:
    """The records that could be the header, the earliest first. There is at least one."""
    check_size(data)
    if data.startswith(OLE_SIGNATURE):
        raise BadFile(
            "The file is an old .xls workbook, or has a password. "
            "Save it as xlsx or CSV, without a password."
        )
    if data.startswith(ZIP_SIGNATURE):
        found = _workbook_headers(data, fields, chosen)
    else:
        found = [h for sheet in dialects(data) for h in headers.candidates(sheet, fields, chosen)]
        found.sort(key=lambda header: header.record)
    if not found:
        names = ",".join(field.name for field in fields)
        raise BadFile(f"The file is empty, or starts with no header. Begin it with: {names}")
    return found


def _workbook_headers(
    data: bytes, fields: Sequence[Field], chosen: Mapping[str, str]
) -> list[Header]:
    from .workbook import worksheets

    found = {s.cells.name: headers.candidates(s, fields, chosen) for s in worksheets(data)}
    matching = [quoted(name) for name, own in found.items() if any(h.complete for h in own)]
    if len(matching) > 1:
        raise BadFile(
            f"The sheets {', '.join(matching)} each have the columns to import. "
            "Save the one you want as a file of its own."
        )
    return [header for own in found.values() for header in own]


def _check_area(header: Header) -> None:
    """Short rows are filled to the header's width, so a file's size does not bound its cells."""
    width = max(place for place, name in enumerate(header.names) if name) + 1
    if header.sheet.height > (most := min(MAX_LINES, MAX_CELLS // width)):
        raise BadFile(
            f"The file has more than {most:,} lines, the limit for {width:,} columns. "
            "Split it into parts."
        )


def _parse(header: Header, body: Body, wanted: list[tuple[Field, int]]) -> list[Column]:
    text = body.columns()
    parsed, faults = [], []
    for field, place in wanted:
        try:
            parsed.append(parse_column(text[place], field, header.sheet.delimiter))
        except BadCell as bad:
            faults.append((bad.row, place, bad.cause))
    if faults:
        row, place, cause = min(faults)
        raise bad_line(body.line(row), cause, header.names[place])
    if body.fault:
        raise bad_line(body.line(body.length), body.fault)
    if doubts.ends_in_totals(text.values(), header.sheet.delimiter):
        raise bad_line(body.line(body.length - 1), "the row adds up the others. Delete it")
    return parsed
