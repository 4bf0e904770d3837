"""Attributes, such as an item's price: a small JSON object that every database can hold."""

import json
import re
from collections.abc import Callable, Sequence
from typing import Any

from recommender.importing.tables.parsing import ColumnParser

MOST, MAX_NAME, MAX_LENGTH, MAX_DEPTH = 100, 100, 10_000, 5
# NUL, which PostgreSQL refuses, and half a surrogate pair, which UTF-8 cannot hold.
UNSTORABLE = re.compile("[\0\ud800-\udfff]")

as_text = json.JSONEncoder(ensure_ascii=False, sort_keys=True, allow_nan=False).encode


def checked(value: Any) -> dict[str, Any]:
    """Raises ValueError with a cause, as a cell's parser does."""
    if not isinstance(value, dict):
        raise ValueError('is not a JSON object. Write it like {"price": 12.5}')
    if len(value) > MOST or not all(0 < len(name) <= MAX_NAME for name in value):
        raise ValueError(f"may have {MOST} names, each of 1 to {MAX_NAME} characters")
    _check(value, MAX_DEPTH)
    if len(as_text(value)) > MAX_LENGTH:
        raise ValueError(f"has over {MAX_LENGTH:,} characters. Shorten it")
    return value


class _FromCells(ColumnParser):
    """Shops' own files have columns of this name too. One with no JSON object in it is OTHER."""

    def for_column(self, cells: Sequence[str], delimiter: str | None) -> Callable[[str], Any]:
        if any(cell.lstrip().startswith("{") and _loaded(cell) for cell in cells):
            return lambda cell: as_text(checked(_loaded(cell)))
        return lambda cell: OTHER


FROM_CELLS, OTHER = _FromCells(), object()


def _loaded(cell: str) -> Any:
    try:
        return json.loads(cell)
    except (ValueError, RecursionError):
        return None


def merged(stored: dict[str, Any], given: dict[str, Any]) -> str | None:
    """As JSON, or None if nothing changes. Other names stay, and a name given as None goes."""
    whole = {name: value for name, value in (stored | given).items() if value is not None}
    # Python holds 1 and true to be equal.
    if whole == stored and all(
        isinstance(value, bool) == isinstance(stored[name], bool) for name, value in whole.items()
    ):
        return None
    return as_text(whole)


def _check(value: Any, depth: int) -> None:
    if isinstance(value, str):
        if UNSTORABLE.search(value):
            raise ValueError("holds a NUL character or half a surrogate pair. Remove it")
    elif isinstance(value, dict | list):
        if not depth:
            raise ValueError(f"is nested more than {MAX_DEPTH} deep")
        for each in (*value, *value.values()) if isinstance(value, dict) else value:
            _check(each, depth - 1)
    elif value is not None and not abs(value) < 2**63:
        raise ValueError("holds a number that is too large. Send it as text")
