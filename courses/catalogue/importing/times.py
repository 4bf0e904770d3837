"""Days of the week and times of day, as timetables write them."""

import re

from django.utils.translation import gettext as _

from courses.catalogue.models.offerings import DAYS
from recommender.importing.tables.parsing import is_placeholder

DAY_MINUTES = 24 * 60
# What `clock` gives for a time that is still to be arranged, which a blank does not say.
ARRANGED = -1
_UNSETTLED = re.compile(
    r"(?:to be |by )?(?:arr|announced|determined|appointment|appt)\w*|t ?b ?[ad]|online|async\w*"
)
_NAMES = {
    "M": "mondays?|mon|mo|m",
    "R": "thursdays?|thurs?|thu|thr|th|r|h",
    "T": "tuesdays?|tues?|tu|t",
    "W": "wednesdays?|weds?|we|w",
    "F": "fridays?|fri|fr|f",
    "U": "sundays?|sun|su|u",
    "S": "saturdays?|sat|sa|s",
}
_DAY = re.compile("|".join(f"(?P<{day}>{names})" for day, names in _NAMES.items()))
_THROUGH = re.compile(r"([a-z]+)\.? ?([-–]| to | through | thru ) ?([a-z]+)\.?")
_CLOCK = re.compile(
    r"(?:\d{4}-\d\d-\d\d[ t])?(?P<hour>\d\d??)(?:[:.h]?(?P<minute>[0-5]\d)(?::00)?)?(?:[.,]0+)?"
    r" ?(?:(?P<half>[ap])\.? ?(?:m\.?)?)?"
)
# Without AM or PM, an earlier hour than this is more likely in the afternoon.
_EARLIEST = 7


def is_unsettled(cell: str) -> bool:
    return is_placeholder(cell) or bool(_UNSETTLED.fullmatch(_plain(cell).replace(".", "")))


def days(cell: str) -> str:
    """Letters of `DAYS`, in order. There are none if the days are to be arranged."""
    if is_unsettled(cell):
        return ""
    # In capitals SU is two of our letters, unless Saturday is spelled out beside it.
    text = _plain(cell if "SA" in cell else re.sub(r"SU\b", "S U", cell))
    rest = _DAY.sub("", text := re.sub(r"\band\b", " ", text))
    through = _THROUGH.fullmatch(text)
    if through and all(ends := [_DAY.fullmatch(through[end]) for end in (1, 3)]):
        first, last = (DAYS.index(str(end.lastgroup)) for end in ends if end)
        if last < first or (last - first == 2 and len(through[2]) == 1):
            raise ValueError(_("could be two days or a run of days. List them, like MW or MTW"))
        return DAYS[first : last + 1]
    if re.search(r"\w", rest):
        raise ValueError(_("is not days of the week. Write them like MWF, TR or Tue/Thu"))
    named = {found.lastgroup for found in _DAY.finditer(text)}
    return "".join(day for day in DAYS if day in named)


def written_days(letters: str) -> str:
    """As `days` reads them back: TU would be Tuesday."""
    return letters.replace("TU", "T U")


def clock(cell: str) -> int:
    """Minutes after midnight, or ARRANGED."""
    if is_unsettled(cell):
        return ARRANGED
    text = _plain(cell).replace("12 noon", "noon").replace("noon", "12 pm")
    if re.fullmatch(r"0[.,]\d+", text):  # A spreadsheet's fraction of a day.
        return round(float(text.replace(",", ".")) * DAY_MINUTES)
    if found := _CLOCK.fullmatch(text):
        hour, minute = int(found["hour"]), int(found["minute"] or 0)
        if found["half"] and 1 <= hour <= 12:
            return (hour % 12 + 12 * (found["half"] == "p")) * 60 + minute
        if 0 < hour < _EARLIEST and len(found["hour"]) == 1:
            raise ValueError(
                _("could be before or after noon. Add AM or PM, or write it like 16:00")
            )
        if found["half"] != "a" and hour * 60 + minute <= DAY_MINUTES:
            return hour * 60 + minute
    raise ValueError(_("is not a time of day. Write it like 4:00 PM or 16:00"))


def written_clock(minutes: int | None) -> str | None:
    return None if minutes is None else f"{minutes // 60:02}:{minutes % 60:02}"


def hours(cell: str) -> tuple[int, int]:
    """A start and an end in one cell. In “11:00-12:15 PM” the start is the nearest earlier one."""
    if is_unsettled(cell):
        return ARRANGED, ARRANGED
    ends = re.split(r" ?(?:[-–—]|to) ?", _plain(cell))
    if len(ends) != 2:
        raise ValueError(_("is not a start and an end. Write them like 9:00-9:50 AM"))
    first, end = ends[0], clock(ends[1])
    if re.search("[ap]", ends[1]) and not re.search("[apn]", first):
        late = clock(f"{first} pm")
        return (late if late < end else clock(f"{first} am")), end
    return clock(first), end


def _plain(cell: str) -> str:
    return " ".join(cell.casefold().split())
