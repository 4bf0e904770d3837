"""Where a week's meetings go: in a grid, in a small preview, and in an agenda."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.dates import WEEKDAYS, WEEKDAYS_ABBR
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from courses.catalogue.models.offerings import DAYS
from courses.catalogue.timetable import Slot, format_time
from courses.planning.schedule.clashes import Clash, Time, clash
from courses.planning.schedule.weeks import Class

WORKDAYS = "MTWRF"
# The hours that a grid shows at least.
MORNING, EVENING = 9, 17


class Block(NamedTuple):
    attended: Class
    slot: Slot
    hours: str
    # Its part of term or its dates, where those differ between the week's meetings.
    period: str
    clash: Clash
    # Percentages of the grid's width, and minutes from its top.
    x: str
    width: str
    y: int
    height: int


class Day(NamedTuple):
    name: str
    short: str
    x: str
    blocks: list[Block]


class Grid(NamedTuple):
    days: list[Day]
    # Each one's name, and its minutes from the top.
    hours: list[tuple[str, int]]
    height: int
    arranged: list[Class]


class _Meeting(NamedTuple):
    attended: Class
    slot: Slot
    time: Time


def grid_of(classes: Sequence[Class], framing: Sequence[Class] = ()) -> Grid:
    """Grids with the same `framing` classes have the same days and hours."""
    meetings = [_Meeting(each, *pair) for each in classes for pair in each.option.meetings]
    meetings.sort(key=lambda each: (each.time.start, each.time.end))
    times = [time for each in (*classes, *framing) for time in each.option.times]
    top = min([MORNING, *(time.start // 60 for time in times)])
    bottom = max([EVENING, *(-(-time.end // 60) for time in times)])
    letters = [d for d in DAYS if d in WORKDAYS or any(d in time.days for time in times)]
    mixed = len({each.time[3:] for each in meetings}) > 1
    days, column = [], 100 / len(letters)
    for place, letter in enumerate(letters):
        today = [each for each in meetings if letter in each.time.days]
        blocks = [
            Block(
                each.attended,
                each.slot,
                f"{format_time(each.time.start)} – {format_time(each.time.end)}",
                _period(each) if mixed else "",
                _clash_on(letter, each, today),
                f"{(place + lane / lanes) * column + 0.25:.2f}%",
                f"{max(column / lanes - 0.5, 0.1):.2f}%",
                each.time.start - top * 60,
                max(each.time.end - each.time.start, 20),
            )
            for each, lane, lanes in _in_lanes(today)
        ]
        name, short = (str(names[DAYS.index(letter)]) for names in (WEEKDAYS, WEEKDAYS_ABBR))
        days.append(Day(name, short, f"{place * column:.2f}%", blocks))
    hours = [(format_time(h * 60).replace(":00", ""), (h - top) * 60) for h in range(top, bottom)]
    arranged = [each for each in classes if each.option.arranged]
    return Grid(days, hours, (bottom - top) * 60, arranged)


def _clash_on(day: str, one: _Meeting, today: list[_Meeting]) -> Clash:
    time = one.time._replace(days=day)
    others = (each.time for each in today if each.attended != one.attended)
    return max((clash(time, other) for other in others), default=Clash.NO)


def _period(meeting: _Meeting) -> str:
    time, part = meeting.time, meeting.attended.option.section.part_of_term
    if time.first and time.last:
        return " – ".join(date_format(day, "M j") for day in (time.first, time.last))
    return _("Part %s") % part if time.part else ""


def _in_lanes(meetings: list[_Meeting]) -> Iterator[tuple[_Meeting, int, int]]:
    """Those that overlap stand side by side: each with its lane, and the number of lanes."""
    run: list[tuple[_Meeting, int]] = []
    ends: list[int] = []
    for each in meetings:
        if ends and each.time.start >= max(ends):
            yield from ((*placed, len(ends)) for placed in run)
            run, ends = [], []
        lane = next((n for n, end in enumerate(ends) if end <= each.time.start), len(ends))
        ends[lane : lane + 1] = [each.time.end]
        run.append((each, lane))
    yield from ((*placed, len(ends)) for placed in run)
