"""What an import found, as a page or an endpoint tells it: plain data, and no command's options."""

import re
from dataclasses import asdict
from datetime import datetime, time
from typing import Any

from django.utils.translation import gettext as _

from recommender.importing.loading import Checked, Summary

SHOWN_LENGTH = 80
REWORDED = (
    (r"Name its header with --column \S+=HEADER", "Choose its column"),
    (r"name its header with --column \S+=HEADER", "choose its column"),
    (r" with --column \S+=HEADER", ""),
    (r" Write FIELD=HEADER with one of:", " Its fields are:"),
    (r"Name it with an option such as --(\w+)", r"Give the \1 for the whole file, such as"),
    (r"--column\b", "the choice of columns"),
    (r"--term\b", "the given term"),
)


def for_page(message: object) -> str:
    text = str(message)
    for option, words in REWORDED:
        text = re.sub(option, words, text)
    return text[:1].upper() + text[1:]


def summary_data(summary: Summary) -> dict[str, Any]:
    """Lists, because PostgreSQL does not keep the order of an object's keys."""
    return {
        "counts": [{"kind": what, **asdict(tally)} for what, tally in summary.tallies.items()],
        "ignored_columns": summary.ignored_columns,
        "duplicate_rows": summary.duplicate_rows,
        "left_out": [{"reason": why, "rows": rows} for why, rows in summary.left_out.items()],
        "notes": list(map(for_page, summary.notes)),
    }


def rows_data(checked: Checked) -> list[list[str]]:
    """The fields' names, and then the first rows as they were understood."""
    if not checked.first_rows:
        return []
    own = [field.name for field in checked.kind.fields]
    found = checked.first_rows[0]
    names = [name for name in dict.fromkeys([*own, *found]) if name in found]
    return [names, *([_short(_text(row[name])) for name in names] for row in checked.first_rows)]


def _text(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%d %H:%M %Z}"
    if isinstance(value, time):
        return f"{value:%H:%M}"
    if isinstance(value, float):
        return str(value).removesuffix(".0")
    if isinstance(value, tuple) and type(value).__str__ is object.__str__:
        return ", ".join(filter(None, map(_text, value)))
    return str(value)


def _short(text: str) -> str:
    return text if len(text) <= SHOWN_LENGTH else text[:SHOWN_LENGTH] + "…"
