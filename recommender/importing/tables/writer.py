"""CSV for exports and command output."""

import re
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from itertools import islice
from numbers import Number
from typing import Any, TextIO

import numpy as np

from .formulas import neutralise

CHUNK_ROWS = 256
# The csv module leaves a leading space bare and, before Python 3.11.8, a lone CR too.
NEEDS_QUOTES = re.compile(r'[,"\r\n]|\A ')
# Finds any cell that may need care, in cells that each follow a NUL.
NEEDS_CARE = re.compile(r"""[,"\r\n\0](?:(?<!\0)|[ '=+\-@\t])""")


def write_csv(stream: TextIO, header: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Stream the rows. Open a file for it with newline="", so that line ends stay as they are."""
    stream.write(_lines([header]))
    pending = iter(rows)
    while chunk := list(islice(pending, CHUNK_ROWS)):
        stream.write(_lines(chunk))


def _lines(rows: list[Sequence[Any]]) -> str:
    """Formats a column at a time, as a whole column seldom needs more than one C call."""
    columns = [_column(values) for values in zip(*rows, strict=True)]
    return "\n".join(map(",".join, zip(*columns, strict=True))) + "\n"


def _column(values: Sequence[Any]) -> Iterable[str]:
    types = set(map(type, values))
    if types == {str} and not NEEDS_CARE.search("\0" + "\0".join(values)):
        return values
    if types == {int}:
        return map(str, values)
    if types <= {bool, type(None)}:
        return map({True: "true", False: "false", None: ""}.__getitem__, values)
    return map(_cell, values)


def _cell(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, str):
        text = neutralise(value)
        return '"' + text.replace('"', '""') + '"' if NEEDS_QUOTES.search(text) else text
    if isinstance(value, datetime):
        utc = value.astimezone(UTC) if value.tzinfo else value
        return utc.isoformat().removesuffix("+00:00") + "Z"
    if isinstance(value, float | np.floating):
        return str(value).removesuffix(".0")
    if isinstance(value, bool | np.bool_):
        return "true" if value else "false"
    return str(value) if isinstance(value, Number) else _cell(str(value))
