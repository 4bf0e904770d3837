"""From a batch's JSON to checked values. All of it is read before anything is written."""

import unicodedata
from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

from django.utils.translation import gettext as _

from recommender.errors import Refused
from recommender.importing.attributes import UNSTORABLE
from recommender.importing.feedback import LARGEST_VALUE
from recommender.importing.tables import cells
from recommender.importing.tables.errors import quoted
from recommender.importing.tables.moments import UNIX_SECONDS
from recommender.models.catalogue import MAX_KEY

MAX_ROWS = 10_000
MOST_FAULTS = 20

# Raises ValueError with a cause, as a cell's parser does.
Reader = Callable[[Any], Any]
Row = dict[str, Any]


class BadBatch(Refused):
    """`faults` maps a place, such as `3.user`, to a code and a sentence."""

    def __init__(self, faults: dict[str, tuple[str, str]]) -> None:
        super().__init__(next(iter(faults.values()))[1])
        self.faults = faults


class Fault(ValueError):
    """Raised by a rule about a whole row, with the field to blame."""

    def __init__(self, field: str, cause: str, code: str = "invalid") -> None:
        super().__init__(cause)
        self.field, self.code = field, code


def read(
    batch: Any,
    readers: Mapping[str, Reader],
    required: Sequence[str],
    rule: Callable[[Row], None] = lambda row: None,
) -> list[Row]:
    """A field that is null counts as left out."""
    if not isinstance(batch, list):
        raise Refused(_("Send a JSON list of objects, even for one."))
    if len(batch) > MAX_ROWS:
        raise Refused(
            _("A batch holds at most %(most)d rows, and this one has %(count)d. Split it.")
            % {"most": MAX_ROWS, "count": len(batch)}
        )
    rows, faults = [], {}
    for index, given in enumerate(batch):
        try:
            rows.append(_row(given, readers, required))
            rule(rows[-1])
        except Fault as fault:
            place = f"{index}.{fault.field}".removesuffix(".")
            what = f"{quoted(fault.field)} at index" if fault.field else "The row at index"
            faults[place] = (fault.code, f"{what} {index} {fault}.")
            if len(faults) == MOST_FAULTS:
                break
    if faults:
        raise BadBatch(faults)
    return rows


def _row(given: Any, readers: Mapping[str, Reader], required: Sequence[str]) -> Row:
    if not isinstance(given, dict):
        raise Fault("", "is not a JSON object")
    row = {}
    for field, value in given.items():
        if field not in readers:
            name = field[:100].encode(errors="replace").decode()
            raise Fault(name, f"is not a field. Choose from: {', '.join(readers)}", "unknown")
        if value is not None:
            try:
                row[field] = readers[field](value)
            except ValueError as cause:
                raise Fault(field, str(cause)) from None
    for field in required:
        if field not in row:
            raise Fault(field, "is required", "required")
    return row


def text(value: Any) -> str:
    """A number is taken as text, and 7.0 as 7."""
    if isinstance(value, str):
        if UNSTORABLE.search(value):
            raise ValueError("holds a NUL character or half a surrogate pair. Remove it")
        return value
    if type(value) is int:
        return str(value)
    if type(value) is not float:
        raise ValueError("must be text")
    if not abs(value) < 2**53:
        raise ValueError("is a number that has lost digits. Send it as text")
    return str(value).removesuffix(".0")


def key(value: Any) -> str:
    """Kept as it is sent. A file's keys are trimmed and screened, because people type those."""
    found = unicodedata.normalize("NFC", text(value))
    if len(found) > MAX_KEY or not found.strip():
        raise ValueError(f"must have 1 to {MAX_KEY} characters, and not only spaces")
    return found


def cell(parse: Callable[[str], Any]) -> Reader:
    """Reads as a file's cell is read, but a blank stays, since here it clears the field."""
    return lambda value: (parse(written) or "") if (written := text(value)).strip() else ""


def flag(value: Any) -> bool:
    if not isinstance(value, bool):
        raise ValueError("must be true or false")
    return value


def number(value: Any) -> float:
    if isinstance(value, str):
        value = cells.number()(value)
    if type(value) not in (int, float) or not abs(value) <= LARGEST_VALUE:
        raise ValueError(f"must be a number from {-LARGEST_VALUE:g} to {LARGEST_VALUE:g}")
    return float(value)


def moment(value: Any) -> datetime | None:
    """A small number is Unix seconds too, where in a file it would be a spreadsheet's date."""
    if type(value) in (int, float) and 0 <= value < UNIX_SECONDS[1]:
        return datetime.fromtimestamp(value, UTC) if value else None
    if type(value) not in (int, float, str) or len(written := text(value)) > 100:
        raise ValueError("must be an ISO 8601 time, or Unix time")
    return cells.moment(written) if written.strip() else None


def combined(rows: list[Row], *identity: str) -> list[Row]:
    """One row for each identity, as if those that share it had been sent one after another."""
    found: dict[tuple[Any, ...], Row] = {}
    for row in rows:
        earlier = found.setdefault(tuple(map(row.get, identity)), {})
        both = earlier.get("attributes", {}) | row.get("attributes", {})
        earlier.update(row, **({"attributes": both} if both else {}))
    return list(found.values())
