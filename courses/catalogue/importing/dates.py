"""Cells that hold a date, or any number of dates and ranges."""

import re
from collections.abc import Callable, Sequence
from datetime import date, timedelta
from functools import partial
from typing import Any

from django.utils.translation import gettext as _

from courses.catalogue.importing.times import is_unsettled
from recommender.importing.tables import Field, Table, cells
from recommender.importing.tables.parsing import ColumnParser

MAX_DAYS = 366
_MONTH = r"\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = re.compile(
    r"(?<!\d)(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:\d{4}|\d\d)|\d{8}|\d{5}"
    rf"|{_MONTH} \d\d?,? \d{{4}}|\d\d?[ -]{_MONTH}[ -](?:\d{{4}}|\d\d))"
    r"(?:[ T]00:00(?::00)?Z?)?(?!\d)",
    re.IGNORECASE,
)
_THROUGH = re.compile(r"\s*(?:\.{2,3}|--?|[–—…/:~]|to|through|thru|until)\s*", re.IGNORECASE)


class Day(ColumnParser):
    def for_column(self, column: Sequence[str], delimiter: str | None) -> Callable[[str], Any]:
        moment = cells.moment.for_column(column, delimiter)
        return partial(_day, moment)


class Days(ColumnParser):
    """Such as “2024-09-02; Autumn break 2024-11-25..2024-11-29”. Words are passed over."""

    def for_column(self, column: Sequence[str], delimiter: str | None) -> Callable[[str], Any]:
        written = [found for cell in column for found in _DATE.findall(cell)]
        return partial(_days, Day().for_column(written, delimiter))


START_DATE = Field(
    "start_date", Day(), synonyms=("course start date", "begin date", "first day", "term start")
)
END_DATE = Field("end_date", Day(), synonyms=("course end date", "last day", "term end"))


def _day(moment: Callable[[str], Any], cell: str) -> date | None:
    return None if is_unsettled(cell) else moment(cell).date()


def _days(day: Callable[[str], date], cell: str) -> frozenset[date]:
    pieces = _DATE.split(cell)
    between, dates = pieces[::2], list(map(day, pieces[1::2]))
    if re.search(r"\d", "".join(between)) or not (dates or is_unsettled(cell)):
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


def running_forwards(table: Table) -> Table:
    def end(first: date | None, last: date | None) -> date | None:
        if first and last and last < first:
            raise ValueError(
                _("%(last)s is before the start, %(first)s") % {"first": first, "last": last}
            )
        return last

    return table.derived("end_date", end, "start_date", "end_date")
