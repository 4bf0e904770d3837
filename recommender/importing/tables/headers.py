"""Finding the header row, and the column of each field in it."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from .errors import BadFile, bad_line, quoted
from .limits import MAX_COLUMNS, WIDEST_SHEET
from .sheet import Sheet
from .table import Field

LISTED_HEADERS = 40
# A sign at the end is kept, because A+, A and A- are three grades.
PUNCTUATION = re.compile(r"(?![+-]$)[\W_]")


@dataclass(frozen=True)
class Header:
    """A record taken as the header. `matches` has each field's equally good columns."""

    sheet: Sheet
    record: int
    names: list[str]
    matches: dict[str, list[int]]
    complete: bool

    @property
    def likelihood(self) -> tuple[bool, int, bool]:
        return self.complete, len(self.matches), len(self.names) > 1

    def error(self, cause: str) -> BadFile:
        return bad_line(self.sheet.line(self.record), cause)


def candidates(sheet: Sheet, fields: Sequence[Field], chosen: Mapping[str, str]) -> list[Header]:
    """Each of the sheet's first records that is not blank, taken as the header."""
    needed = {field.name for field in fields if field.required} | set(filter(chosen.get, chosen))
    headers = []
    for record, cells in enumerate(sheet.top()):
        names = [cell.strip() for cell in cells]
        if any(map(_fold, names)):
            matches = _match(names[:MAX_COLUMNS], fields, chosen)
            complete = bool(matches) and needed <= matches.keys()
            headers.append(Header(sheet, record, names, matches, complete))
    return headers


def places(header: Header, fields: Sequence[Field], chosen: Mapping[str, str]) -> dict[str, int]:
    """The one column of each field that the file has."""
    if any(header.names[MAX_COLUMNS:]) or len(header.names) > WIDEST_SHEET:
        raise header.error(f"there are more than {MAX_COLUMNS:,} columns. Delete the unused ones")
    found = f"The columns are {_listed([name for name in header.names if name])}"
    for name, wanted in chosen.items():
        if wanted and name not in header.matches:
            raise header.error(f"--column asks for {quoted(wanted)}, which is not there. {found}")
    for field in fields:
        columns = header.matches.get(field.name, [])
        option = f"--column {field.name}=HEADER"
        if len(columns) > 1:
            rivals = _listed([header.names[column] for column in columns])
            raise header.error(
                f"the columns {rivals} match {field.name} equally. "
                f"Rename or delete all but one, or choose one with {option}"
            )
        if not columns and (field.required or not header.matches):
            raise header.error(
                f"there is no column for {field.name}. {found}. "
                f'Give it the header "{field.name}", or name its header with {option}'
            )
    return {f.name: header.matches[f.name][0] for f in fields if f.name in header.matches}


def extra_places(header: Header, taken: Iterable[int]) -> dict[str, int]:
    """The other columns, by their headers in snake_case."""
    extras: dict[str, int] = {}
    for column in sorted(set(range(len(header.names))).difference(taken)):
        name = _snake_case(header.names[column])
        if name and extras.setdefault(name, column) != column:
            rivals = _listed([header.names[extras[name]], header.names[column]])
            raise header.error(f"the columns {rivals} would both be kept as {name}. Rename one")
    return extras


def _match(
    names: list[str], fields: Sequence[Field], chosen: Mapping[str, str]
) -> dict[str, list[int]]:
    folded = [_fold(name) for name in names]
    matches: dict[str, list[int]] = {}
    for name, wanted in chosen.items():
        exact = [column for column, cell in enumerate(names) if cell == wanted.strip()]
        alike = [column for column, cell in enumerate(folded) if cell and cell == _fold(wanted)]
        if wanted and (exact or alike):
            matches[name] = exact or alike
    by_name = [(field.name, (field.name,)) for field in fields]
    by_synonym = [(field.name, field.synonyms) for field in fields]
    at_last = [(field.name, field.last_resorts) for field in fields]
    for name, spellings in by_name + by_synonym + at_last:
        if name not in chosen and name not in matches:
            accepted = set(map(_fold, spellings))
            taken = {column for columns in matches.values() for column in columns}
            if free := [i for i, cell in enumerate(folded) if cell in accepted and i not in taken]:
                matches[name] = free
    return matches


def _fold(name: str) -> str:
    return PUNCTUATION.sub("", unicodedata.normalize("NFKC", name).casefold().strip())


def _snake_case(name: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFC", name))
    return "_".join(re.findall(r"[^\W_]+", spaced.lower()))


def _listed(names: list[str]) -> str:
    more = ", …" if len(names) > LISTED_HEADERS else ""
    return ", ".join(map(quoted, names[:LISTED_HEADERS])) + more
