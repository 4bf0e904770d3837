"""A section's meetings: one to a row of a file, and how a later file changes them."""

from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from courses.catalogue.importing import times
from courses.catalogue.importing.dates import END_DATE, START_DATE, with_dates
from courses.catalogue.models.offerings import DAYS
from recommender.importing.tables import Field, Table, cells

MAX_ROOM = 200


class When(NamedTuple):
    days: str = ""
    start: int | None = None
    end: int | None = None

    def __str__(self) -> str:
        hours = filter(None, map(times.written_clock, (self.start, self.end)))
        return f"{self.days} {'–'.join(hours)}".strip()


class Stated(NamedTuple):
    """A meeting. None is what a file left blank."""

    when: When | None = None
    type: str | None = None
    start_date: date | None = None
    end_date: date | None = None
    room: str | None = None

    @classmethod
    def of(cls, days: str, start: int | None, end: int | None, *rest: Any) -> "Stated":
        """From the values of COLUMNS."""
        return cls(When(days, start, end), *rest)

    def row(self) -> dict[str, Any]:
        return dict(zip(COLUMNS, (*(self.when or When()), *self[1:]), strict=True))

    def over(self, old: "Stated") -> "Stated":
        return Stated._make(was if now is None else now for now, was in zip(self, old, strict=True))


COLUMNS = (*When._fields, *Stated._fields[1:])
UNKNOWN = Stated(When(), "", None, None, "")


def _place(cell: str) -> str | None:
    unsettled = times.is_unsettled(cell) and cell.strip().casefold() != "online"
    return "" if unsettled else cells.line(MAX_ROOM)(cell)


FIELDS = (
    Field(
        "days",
        times.days,
        synonyms=(
            "day", "days of week", "days of the week", "course days of the week", "day of week",
            "meeting days", "weekdays", "meeting pattern",
        ),
    ),
    Field("start_time", times.clock, synonyms=("course start time", "begin time", "start", "from")),
    Field("end_time", times.clock, synonyms=("course end time", "finish time", "end", "to")),
    START_DATE,
    END_DATE,
    Field("room", _place, synonyms=("location", "course location", "classroom", "room number")),
)  # fmt: skip
PARTS = (
    Field("building", _place, synonyms=("bldg", "building name")),
    Field("time", times.hours, synonyms=("times", "meeting time")),
)


def with_meetings(table: Table) -> Table:
    """`meeting` then holds a Stated, in the place of the columns that made it."""
    table = with_dates(table).derived("room", _room, "building", "room")
    table = table.derived("end_time", _when, "days", "start_time", "end_time", "time")
    table = table.derived("meeting", Stated, "end_time", *Stated._fields[1:])
    return table.without("type", "holidays", *(field.name for field in FIELDS))


def _room(building: str | None, room: str | None) -> str | None:
    if building and room and not room.startswith(building):
        return f"{building} {room}"[:MAX_ROOM].strip()
    return room or building or (None if building is None and room is None else "")


def _when(
    days: str | None, start: int | None, end: int | None, both: tuple[int, int] | None
) -> When | None:
    if both and start is None:
        start, end = both
    if days is None and start is None and end is None:
        return None
    # Some systems write midnight to midnight for no time.
    if start == times.ARRANGED or not (start or (end or 0) > 0):
        return When(days or "")
    if start is None:
        raise ValueError(_("the meeting has an end and no start. Give both, or neither"))
    if end is None or end == times.ARRANGED:
        return When(days or "", start)
    if (end := end or times.DAY_MINUTES) <= start:
        raise ValueError(_("the meeting does not end after it starts. Check AM and PM"))
    return When(days or "", start, end)


def restated(given: Sequence[Stated], stored: Sequence[Stated]) -> list[Stated]:
    """A section's meetings after a file. A blank keeps what the matching meeting had.

    A file that gives days or times lists every meeting, so one that it lacks has been dropped.
    """
    if any(each.when for each in given):
        given = [each._replace(when=each.when or When()) for each in given]
    elif len(given) < len(stored):
        return list(stored) if len(given) > 1 else in_order([given[0].over(old) for old in stored])
    left, kept, moved = list(stored), [], []
    for each in sorted(given, key=lambda each: each.count(None)):
        if same := [old for old in left if each.over(old) == old]:
            kept.append(left.pop(left.index(same[0])))
        elif not any(each.over(old) == old for old in kept):
            moved.append(each)
    for each in moved:
        left.sort(key=lambda old: (old.when != each.when, old.type != each.type))
        kept.append(each.over(left.pop(0) if left else UNKNOWN))
    return in_order(kept)


def in_order(meetings: Sequence[Stated]) -> list[Stated]:
    """Through the week, with the arranged ones last."""

    def place(meeting: Stated) -> tuple[Any, ...]:
        days, start, _end = meeting.when or When()
        return start is None, list(map(DAYS.index, days)), start or 0, repr(meeting)

    return sorted(set(meetings), key=place)
