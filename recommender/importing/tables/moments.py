"""Dates and times in any common spelling, as aware UTC datetimes. No zone means UTC."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone
from functools import lru_cache, partial

from .parsing import ColumnParser, is_placeholder

FIX = "Write it like 2024-01-31 or 2024-01-31 14:30"
UNIX_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
EXCEL_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)
EXCEL_DAYS = (20_000, 80_000)  # 1954 to 2119
UNIX_SECONDS = (10**8, 10**10)  # 1973 to 2286
YEARS = range(1900, 2300)

# Layouts that fromisoformat reads, with each digit shown as 0, and what makes each of them UTC.
DIGITS_TO_ZERO = bytes.maketrans(b"123456789T", b"000000000 ")
ISO_ENDINGS = {
    re.compile(rb"0000-00-00 00:00(:00(\.0+)?)?(Z|\+UTC)"): "",
    re.compile(rb"0000-00-00 00:00(:00(\.0+)?)?"): "Z",
    re.compile(rb"0000-00-00"): "T00Z",
}
ISO = re.compile(r"\d{4}-\d\d-\d\d([T ]\d\d:.*)?|\d{8}(T.+)?")
YEAR_FIRST = re.compile(r"(\d{4})([-/.])(\d\d?)\2(\d\d?)(?:[T,\s]+(.+))?")
YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?:[T,\s]+(.+))?")
NUMBER = re.compile(r"(\d{1,19})(?:[.,](\d+))?")
MONTH_NAME = re.compile(r"jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec", re.IGNORECASE)


class Unclear(ValueError):
    """The cell may be a time, but could mean more than one."""


class Moment(ColumnParser):
    """The column's other cells say whether 01/02/2024 is in January or in February."""

    def for_column(self, cells: Sequence[str], delimiter: str | None) -> Callable[[str], object]:
        ending = _shared_iso_ending(cells)
        if ending is not None:
            return partial(_parse_iso, ending)
        day_first = set()
        for match in filter(None, map(YEAR_LAST.fullmatch, map(str.strip, cells))):
            first, second = int(match[1]), int(match[3])
            if min(first, second) <= 12 < max(first, second):
                day_first.add(first > 12)
        return partial(_parse, day_first)


def _shared_iso_ending(cells: Sequence[str]) -> str | None:
    text = ("\n".join(cells) + "\n").encode().replace(b"+00:00\n", b"+UTC\n")
    layouts = text.translate(DIGITS_TO_ZERO)
    first = layouts[: layouts.index(b"\n") + 1]
    distinct = {first[:-1]} if layouts == first * len(cells) else set(layouts.splitlines())
    for pattern, ending in ISO_ENDINGS.items():
        if all(map(pattern.fullmatch, distinct)):
            return ending
    return None


def _parse_iso(ending: str, cell: str) -> datetime | None:
    try:
        moment = datetime.fromisoformat(cell + ending)
    except ValueError:
        return _parse(set(), cell)
    return moment if moment.year in YEARS else _parse(set(), cell)


def _parse(day_first: set[bool], cell: str) -> datetime | None:
    if is_placeholder(cell):
        return None
    try:
        moment = _read(" ".join(cell.split()), day_first)
        moment = moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except Unclear:
        raise
    except (ValueError, ArithmeticError):
        raise ValueError(f"is not a date or a time. {FIX}") from None
    if moment.year not in YEARS:
        raise ValueError(f"is not between the years {YEARS[0]} and {YEARS[-1]}. {FIX}")
    return moment


def _read(text: str, day_first: set[bool]) -> datetime:
    if ISO.fullmatch(text):
        with suppress(ValueError):
            return datetime.fromisoformat(text)
    if match := YEAR_FIRST.fullmatch(text):
        day = date(int(match[1]), int(match[3]), int(match[4]))
        return datetime.combine(day, _clock(match[5]))
    if match := YEAR_LAST.fullmatch(text):
        return datetime.combine(_year_last(match, day_first), _clock(match[5]))
    if match := NUMBER.fullmatch(text):
        return _counted(int(match[1]), float(f"0.{match[2] or 0}"))
    if not MONTH_NAME.search(text):
        raise ValueError(text)
    # A part that the text lacks is taken from the default, so two defaults give it away.
    moment = _spelled(text, date(2000, 1, 1))
    if moment != _spelled(text, date(2004, 3, 2)):
        raise Unclear(f"lacks its day or its year. {FIX}")
    return moment


def _year_last(match: re.Match[str], day_first: set[bool]) -> date:
    first, second, year = int(match[1]), int(match[3]), int(match[4])
    if len(match[4]) == 2:
        year += 2000 if year < 69 else 1900  # as strptime does
    if first == second or max(first, second) > 12 or min(first, second) == 0:
        return date(year, min(first, second), max(first, second))
    as_day_first, as_month_first = date(year, second, first), date(year, first, second)
    if day_first == {True} or (not day_first and match[2] == "."):  # dots put the day first
        return as_day_first
    if day_first == {False}:
        return as_month_first
    raise Unclear(
        f"could be {as_day_first} or {as_month_first}, and the column does not settle it. "
        "Write the dates year first, like these"
    )


def _counted(whole: int, fraction: float) -> datetime:
    """Excel's days, 20240131143000, or Unix time in seconds down to nanoseconds."""
    if EXCEL_DAYS[0] <= whole < EXCEL_DAYS[1]:
        return EXCEL_EPOCH + timedelta(days=whole, seconds=round(fraction * 86_400))
    if len(str(whole)) == 14:
        return datetime.fromisoformat(f"{whole // 10**6}T{whole % 10**6:06}")
    for per_second in (1, 10**3, 10**6, 10**9):
        seconds, rest = divmod(whole, per_second)
        if UNIX_SECONDS[0] <= seconds < UNIX_SECONDS[1]:
            return UNIX_EPOCH + timedelta(seconds=seconds + (rest + fraction) / per_second)
    raise ValueError(whole)


@lru_cache(maxsize=100_000)
def _clock(text: str | None) -> time:
    if text is None:
        return time()
    if not re.match(r"\d\d?(:\d\d| ?[ap]\.?m)", text, re.IGNORECASE):
        raise ValueError(text)
    return _spelled(text, date(2000, 1, 1)).timetz()


def _spelled(text: str, default: date) -> datetime:
    from dateutil.parser import parse

    # dateutil reads GMT+2 as POSIX does, two hours west. People mean east.
    text = re.sub(r"(?:GMT|UTC) ?(?=[+-]\d)|\(.*\)$", "", text)
    return parse(text, default=datetime.combine(default, time()), tzinfos=_zone)


def _zone(name: str | None, offset: int | None) -> timezone:
    if name and offset is None:
        raise Unclear(f"names the time zone {name}, which varies. Write an offset such as -05:00")
    return timezone(timedelta(seconds=offset or 0))
