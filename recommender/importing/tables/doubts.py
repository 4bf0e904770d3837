"""What a spreadsheet adds to a table that still reads as good rows: totals, and dressed-up keys."""

import math
import re
from collections.abc import Collection, Iterator, Mapping

import numpy as np

from . import cells
from .errors import quoted
from .parsing import BadCell, parse_column
from .table import Column, Field

TOTAL = re.compile(r"\s*(?:(?:grand )?totals?|sum|summe|gesamt|totale|totaal):?\s*", re.IGNORECASE)
DRESSED_NUMBER = re.compile(r"\d+[.,]0|[1-9]\d{0,2}(?:[.,\xa0\u202f]\d{3})+")


def ends_in_totals(columns: Collection[Column], delimiter: str | None) -> bool:
    """Total may be someone's key, so the row must also hold the sum of a column."""
    last = (column.values[column.codes[-1]] for column in columns if len(column) > 2)
    return any(map(TOTAL.fullmatch, last)) and any(_adds_up(c, delimiter) for c in columns)


def about_keys(keys: Mapping[str, Column]) -> Iterator[str]:
    """Keys are text, and 2.0 may be meant, so they are neither changed nor refused."""
    for header, column in keys.items():
        # Plain numbers are the common case, and the first other key settles most columns.
        others = (key for key in column.values if key and not key.isdecimal())
        first = next(others, "")
        if DRESSED_NUMBER.fullmatch(first) and all(map(DRESSED_NUMBER.fullmatch, others)):
            yield (
                f"Column {quoted(header)} holds keys such as {quoted(first)}, which are kept as "
                "they are written. If a spreadsheet wrote plain numbers that way, format the "
                "column as text and save the file again."
            )


def _adds_up(text: Column, delimiter: str | None) -> bool:
    try:
        numbers = parse_column(text, Field("", cells.number()), delimiter)
    except BadCell:
        return False
    values = np.array([value or 0 for value in numbers.values])[numbers.codes].tolist()
    return bool(values[-1]) and math.isclose(sum(values[:-1]), values[-1], rel_tol=1e-4)
