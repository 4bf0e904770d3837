"""Cells that hold a date, or any number of dates and ranges."""

import re
from collections.abc import Callable
from datetime import date, timedelta
from functools import partial
from typing import Any

from django.utils.translation import gettext as _

from courses.catalogue.importing.times import is_unsettled
from recommender.importing.tables import Field, Table, cells
from recommender.importing.tables.errors import quoted

MAX_DAYS = 366
_MONTH = r"\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = re.compile(
    r"(?<!\d)(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:\d{4}|\d\d)|\d{8}|\d{5}"
    rf"|{_MONTH} \d\d?,? \d{{4}}|\d\d?[ -]{_MONTH}[ -](?:\d{{4}}|\d\d))"
    r"(?:[ T]00:00(?::00)?Z?)?(?!\d)",
    re.IGNORECASE,
)
_THROUGH = re.compile(r"\s*(?:\.{2,3}|--?|[–—…/:~]|to|through|thru|until)\s*", re.IGNORECASE)


# These stay text until `with_dates` reads them.
START_DATE = Field(
    "start_date",
    cells.line(100),
    synonyms=("course start date", "begin date", "first day", "term start"),
)
END_DATE = Field("end_date", cells.line(100), synonyms=("course end date", "last day", "term end"))
HOLIDAYS = Field(
    "holidays", cells.text(10_000), synonyms=("holiday", "breaks", "no classes", "days off")
)


def with_dates(table: Table) -> Table:
    """The three are read together, so that 8/26/2024 in one settles 12/11/2024 in another."""
    readers = {START_DATE: _day, END_DATE: _day, HOLIDAYS: _days}
    columns = [table.columns[field.name] for field in readers if field.name in table.columns]
    filled = [cell for column in columns for cell in column.values if cell]
    moment = cells.moment.for_column(
        [each for c in filled for each in _DATE.findall(c) or [c]], ","
    )
    for field, read in readers.items():
        table = table.derived(field.name, partial(_cell, partial(read, moment)), field.name)
    return table.derived("end_date", _not_before, "start_date", "end_date")


def days_in(text: str) -> frozenset[date]:
    """The days of a list that was typed into a form. Raises ValueError."""
    return _days(cells.moment.for_column(_DATE.findall(text) or [text], ","), text)


def _cell(read: Callable[[str], Any], cell: str | None) -> Any:
    if cell is None or is_unsettled(cell):
        return None
    try:
        return read(cell)
    except ValueError as cause:
        raise ValueError(f"{quoted(cell)} {cause}") from None


def _day(moment: Callable[[str], Any], cell: str) -> date:
    return moment(cell).date()


def _days(moment: Callable[[str], Any], cell: str) -> frozenset[date]:
    """Such as “2024-09-02; Autumn break 2024-11-25..2024-11-29”. Words are passed over."""
    pieces = _DATE.split(cell)
    between, dates = pieces[::2], [_day(moment, piece) for piece in pieces[1::2]]
    if re.search(r"\d", "".join(between)) or not dates:
        raise ValueError(
            _("is not a list of whole dates. Write it like 2024-09-02; 2024-11-25..2024-11-29")
        )
    found = set(dates)
    for first, joint, last in zip(dates, between[1:], dates[1:], strict=False):
        if _THROUGH.fullmatch(joint):
            if not 0 <= (last - first).days < MAX_DAYS:
                raise ValueError(_("has a range that runs backwards, or for more than a year"))
            found.update(first + timedelta(step) for step in range((last - first).days))
        if len(found) > MAX_DAYS:
            raise ValueError(_("has more than a year of days. List only this term’s"))
    return frozenset(found)


def _not_before(first: date | None, last: date | None) -> date | None:
    if first and last and last < first:
        raise ValueError(_("the end is before the start, %s. Check both dates") % first)
    return last
