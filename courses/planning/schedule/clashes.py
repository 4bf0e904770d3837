"""When two meetings clash: at one hour, on a day that both really meet."""

import re
from datetime import date, timedelta
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from courses.catalogue.models.offerings import DAYS

DAY = 24 * 60
_WHOLE = re.compile(r"(?:(?:full|whole|entire)(?: (?:term|semester|quarter|session))?)?")
# What tells a first half from a second. A bare 1 is often the whole term, so digits need a stem.
_HALVES = [
    (re.compile(first), second)
    for first, second in (
        (r"(?<![a-z])a$", "b"),
        (r"(?<=[a-z ])1$", "2"),
        (r"(?<= )i$", "ii"),
        (r"\bfirst\b", "second"),
        (r"\b1st\b", "2nd"),
    )
]


class Clash(IntEnum):
    NO = 0
    # At one hour, in parts of term whose dates are not known.
    MAYBE = 1
    YES = 2


class Time(NamedTuple):
    """A meeting with days and hours."""

    days: str
    start: int
    end: int
    # As in `part_key`. None if the meeting has dates of its own, and names no part.
    part: str | None = ""
    # Both or neither.
    first: date | None = None
    last: date | None = None


def part_key(name: str) -> str:
    """One spelling for a part of term, which is empty for the whole."""
    key = " ".join(name.casefold().split())
    return "" if _WHOLE.fullmatch(key) else key


def clash(one: Time, other: Time) -> Clash:
    if one.start >= other.end or other.start >= one.end:
        return Clash.NO
    if not (days := set(one.days) & set(other.days)):
        return Clash.NO
    if one.first and one.last and other.first and other.last:
        first, last = max(one.first, other.first), min(one.last, other.last)
        shared = (first + timedelta(n) for n in range(min((last - first).days + 1, 7)))
        return Clash.YES if any(DAYS[day.weekday()] in days for day in shared) else Clash.NO
    if one.part == other.part or "" in (one.part, other.part):
        return Clash.YES
    return Clash.NO if _are_halves(one.part or "", other.part or "") else Clash.MAYBE


def worst(ours: tuple[Time, ...], theirs: tuple[Time, ...]) -> Clash:
    return max((clash(one, other) for one in ours for other in theirs), default=Clash.NO)


@lru_cache(maxsize=1024)
def _are_halves(one: str, other: str) -> bool:
    """Such as A and B, S1 and S2, or “first half” and “second half”."""
    return any(
        first.sub(second, earlier) == later
        for first, second in _HALVES
        for earlier, later in ((one, other), (other, one))
    )
