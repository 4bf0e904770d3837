"""Numbers with either decimal mark, and thousands separated in any of the usual ways."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from .parsing import ColumnParser, is_placeholder


def _grammar(decimal: str, thousands: str) -> re.Pattern[str]:
    western = rf"[1-9]\d{{0,2}}(?P<gap>[{thousands}\s'’])\d{{3}}(?:(?P=gap)\d{{3}})*"
    indian = rf"[1-9]\d?(?:[{thousands}]\d\d)+[{thousands}]\d{{3}}"
    return re.compile(
        rf"(?P<sign>[+-]?)(?=[{decimal}]?\d)(?P<whole>\d*|{western}|{indian})"
        rf"(?:[{decimal}](?P<fraction>\d*))?(?P<exponent>[eE][+-]?\d+)?"
    )


GRAMMARS = {".": _grammar(".", ","), ",": _grammar(",", ".")}
TWO_READINGS = re.compile(r"\s*[+−-]?[1-9]\d{0,2}([.,])\d{3}\s*")


@dataclass(frozen=True)
class Number(ColumnParser):
    """A float. The column's other cells say whether 1,234 is above or below 2."""

    minimum: float | None = None
    # In a column of counts, 1,234 needs no other cell to settle it. 1,000 does.
    counts: bool = False

    def for_column(self, cells: Sequence[str], delimiter: str | None) -> Callable[[str], object]:
        return partial(self._parse, _decimal_mark(cells, delimiter, self.counts))

    def _parse(self, mark: str | None, cell: str) -> float | None:
        if is_placeholder(cell):
            return None
        if doubt := TWO_READINGS.fullmatch(cell):
            if mark is None:
                whole, decimal = (cell.strip().replace(doubt[1], new) for new in ("", "."))
                raise ValueError(
                    f"could have thousands or decimals. Write {whole} or {decimal}0, as you mean it"
                )
            value = _read(cell, mark)
        elif (value := _read(cell, ".")) is None:
            value = _read(cell, ",")
        if value is None or not math.isfinite(value):
            raise ValueError("is not a number. Write it like 12 or 3.5, without a unit")
        if self.minimum is not None and value < self.minimum:
            raise ValueError(f"is too small. It must be at least {self.minimum:g}")
        return value


def _decimal_mark(cells: Sequence[str], delimiter: str | None, counts: bool) -> str | None:
    if not any(map(TWO_READINGS.fullmatch, cells)):
        return None
    marks, doubtful_point = set(), False
    for cell in cells:
        if TWO_READINGS.fullmatch(cell):
            doubtful_point |= "." in cell
            if counts and "000" not in cell and ("," in cell or delimiter not in (None, ",")):
                marks.add("." if "," in cell else ",")
        elif len(fitting := [mark for mark in GRAMMARS if _read(cell, mark) is not None]) == 1:
            marks.update(fitting)
    # 1.234 is how a workbook's true numbers arrive, and how plain CSV writes decimals.
    if doubtful_point and (delimiter is None or (delimiter == "," and not marks)):
        marks.add(".")
    return marks.pop() if len(marks) == 1 else None


def _read(cell: str, mark: str) -> float | None:
    match = GRAMMARS[mark].fullmatch(cell.strip().replace("−", "-"))
    if match is None:
        return None
    whole = "".join(filter(str.isdecimal, match["whole"]))
    return float(f"{match['sign']}{whole}.{match['fraction'] or ''}{match['exponent'] or ''}")
