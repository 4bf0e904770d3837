"""Parsers for a field's cells.

Each raises ValueError with a cause that follows the cell's text: `"abc" is not a number`.
"""

import re
import unicodedata
from collections.abc import Callable

from .languages import language
from .limits import MAX_KEY_LENGTH
from .moments import Moment
from .numbers import Number
from .parsing import is_placeholder

__all__ = ["choice", "email", "flag", "key", "language", "line", "moment", "number", "text"]

# Not U+0080 to U+009F: real keys hold them, where Windows punctuation was once decoded wrongly.
CONTROL = re.compile(r"[\x00-\x1f\x7f\u2028\u2029]")
ROUNDED_NUMBER = re.compile(r"\d(?:[.,]\d+)?[Ee]\+\d\d")
FORMULA_ERRORS = {"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#SPILL!", "#VALUE!"}
EMAIL = re.compile(r'[^\s@<>,;:"]+@(?:[\w-]+\.)+[\w-]{2,}')
MAX_EMAIL_LENGTH = 254
# With the words that Excel writes for TRUE and FALSE in its commonest languages.
YES = "true t yes y on 1 1.0 x ✓ ✔ wahr ja vrai oui verdadero sí si vero verdadeiro sim waar"
NO = "false f no n off 0 0.0 falsch nein faux non falso não onwaar nee"
FLAGS = dict.fromkeys(YES.split(), True) | dict.fromkeys(NO.split(), False)

moment = Moment()
number = Number


def key(cell: str) -> str | None:
    """An identifier. It stays text, so 007 is not 7, and NA is a key like any other."""
    if cell.isascii() and cell.isalnum() and len(cell) <= MAX_KEY_LENGTH:
        return cell
    value = _trimmed(cell, MAX_KEY_LENGTH)
    if CONTROL.search(value):
        raise ValueError("holds a line break, a tab or another control character. Remove it")
    if ROUNDED_NUMBER.fullmatch(value):
        raise ValueError(
            "is a long key that a spreadsheet rounded. "
            "Format the column as text, and fill it again from the source"
        )
    if value in FORMULA_ERRORS:
        raise ValueError("is a spreadsheet's error, not a key. Repair the formula")
    return value or None


def text(max_length: int) -> Callable[[str], str | None]:
    """Free text, which may run over several lines."""
    return lambda cell: _trimmed(cell, max_length) or None


def line(max_length: int) -> Callable[[str], str | None]:
    """One line, with each run of white space made one space."""
    return lambda cell: _trimmed(" ".join(cell.split()), max_length) or None


def flag(cell: str) -> bool | None:
    value = FLAGS.get(cell.strip().casefold())
    if value is None and not is_placeholder(cell):
        raise ValueError("is neither yes nor no. Write true or false")
    return value


def email(cell: str) -> str | None:
    """An address with its domain in lower case, also out of `Ann <ann@example.org>`."""
    if is_placeholder(cell):
        return None
    address = _trimmed(cell, MAX_EMAIL_LENGTH).removeprefix("mailto:")
    if named := re.fullmatch(r"[^<>@]*<(.*)>", address):
        address = named[1]
    if not EMAIL.fullmatch(address) or CONTROL.search(address):
        raise ValueError("is not an e-mail address. Write one like ann@example.org")
    mailbox, domain = address.split("@")
    return f"{mailbox}@{domain.lower()}"


def choice(*values: str) -> Callable[[str], str | None]:
    """One of the values, whatever its case and spacing."""
    by_spelling = {_spelling(value): value for value in values}

    def parse(cell: str) -> str | None:
        value = by_spelling.get(_spelling(cell))
        if value is None and not is_placeholder(cell):
            raise ValueError(f"is not one of the choices. Write one of: {', '.join(values)}")
        return value

    return parse


def _spelling(value: str) -> str:
    return re.sub(r"[\s_]|-(?=\w)", "", value.casefold())


def _trimmed(cell: str, max_length: int) -> str:
    value = unicodedata.normalize("NFC", cell.strip().strip("\ufeff\u200b").strip())
    if len(value) > max_length:
        raise ValueError(f"has {len(value):,} characters. Shorten it to {max_length:,}")
    if "\0" in value:
        raise ValueError("holds a NUL character. Remove it")
    return value
