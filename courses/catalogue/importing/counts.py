"""Cells that count people."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.utils.translation import gettext as _

from recommender.importing.tables import cells
from recommender.importing.tables.parsing import ColumnParser, is_placeholder

MAX_COUNT = 1_000_000
WITHHELD = "N/A"
_MASKED = re.compile(r"\*+|(?:<=?|≤) ?\d+|suppressed|withheld|redacted|masked", re.IGNORECASE)


@dataclass(frozen=True)
class Count(ColumnParser):
    """A whole number, or `masked` where the publisher hid it. A dash is a blank."""

    masked: str | None = None

    def for_column(self, column: Sequence[str], delimiter: str | None) -> Callable[[str], Any]:
        return partial(self._parse, cells.number(0, counts=True).for_column(column, delimiter))

    def _parse(self, number: Callable[[str], Any], cell: str) -> int | str | None:
        text = cell.strip()
        if text in ("-", "–", "—"):
            return None
        if is_placeholder(text) or _MASKED.fullmatch(text):
            return self.masked
        value = number(text)
        if value != int(value) or value > MAX_COUNT:
            raise ValueError(_("is not a count of people. Write a whole number up to a million"))
        return int(value)
