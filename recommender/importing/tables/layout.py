"""A file's headers and a few of its values, for a person who is choosing its columns."""

from collections.abc import Mapping, Sequence
from typing import TypedDict

from .headers import Header
from .limits import MAX_COLUMNS
from .reader import possible_headers
from .table import Field

SAMPLES = 3
SAMPLE_LENGTH = 30


class Layout(TypedDict):
    # Each header with its first few distinct values, in the file's order.
    headers: list[tuple[str, list[str]]]
    # The header of each field that has exactly one.
    matches: dict[str, str]


def layout_of(data: bytes, fields: Sequence[Field], chosen: Mapping[str, str]) -> Layout:
    """Unlike `read_table`, it accepts a file in which no header matches."""
    header = _best(possible_headers(data, fields, chosen))
    below = header.sheet.top()[header.record + 1 :]
    samples = {}
    for place, name in enumerate(header.names[:MAX_COLUMNS]):
        cells = (" ".join(row[place].split()) for row in below if place < len(row))
        if name:
            samples[name] = list(dict.fromkeys(map(_short, filter(None, cells))))[:SAMPLES]
    matches = {name: header.names[at[0]] for name, at in header.matches.items() if len(at) == 1}
    return Layout(headers=list(samples.items()), matches=matches)


def _best(found: list[Header]) -> Header:
    """Where the names do not tell a title from the header, the header is the first wide row."""
    likelihood = max(header.likelihood for header in found)
    tied = [header for header in found if header.likelihood == likelihood]
    widths = [sum(map(bool, header.names)) for header in tied]
    return next(h for h, width in zip(tied, widths, strict=True) if 2 * width > max(widths))


def _short(cell: str) -> str:
    return cell if len(cell) <= SAMPLE_LENGTH else cell[:SAMPLE_LENGTH] + "…"
