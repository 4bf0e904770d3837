"""Course codes in any spelling: `cs225`, `CS 225` and `CS-225` are one."""

import re
import unicodedata
from typing import NamedTuple

MAX_CODE = 100
_SEPARATORS = re.compile(r"[\s_\-‐‑–]+")
# Only between digits does a space matter: 15 213 is not 152 13.
_IDLE_SPACE = re.compile(r"(?<!\d) | (?!\d)")
_SHAPE = re.compile(
    r"(?P<subject>[A-Z][A-Z&]*(?: [A-Z&]+)??)(?: (?P<prefix>[A-Z])?)?(?P<number>\d[\d.]*[A-Z]{0,3})"
)


class Code(NamedTuple):
    """`text` is what people see, and `key` what all its spellings share."""

    text: str
    key: str
    # Both are empty for an opaque code.
    subject: str = ""
    number: str = ""

    def __str__(self) -> str:
        return self.text


def key_of(text: str) -> str:
    return _IDLE_SPACE.sub("", _spaced(text))


def parse(text: str, *, trusted: bool = False) -> Code:
    """What does not look like a subject and a number stays as it is written.

    So does `session17`, which may be an opaque key, unless a catalogue is `trusted` to hold codes.
    """
    written = " ".join(unicodedata.normalize("NFC", text).split())
    shape = _SHAPE.fullmatch(_spaced(text))
    if shape and (trusted or " " in written):
        return joined(shape["subject"], (shape["prefix"] or "") + shape["number"])
    return Code(written, key_of(text))


def joined(subject: str, number: str) -> Code:
    subject, number = _spaced(subject), number.strip().upper()
    return Code(f"{subject} {number}", key_of(f"{subject} {number}"), subject, number)


def level_of(number: str) -> int | None:
    """200 for 225, 4000 for 4530, and 0 below 100."""
    digits = re.search(r"\d{1,5}", number)
    if not digits:
        return None
    size = 10 ** max(len(digits[0]) - 1, 2)
    return int(digits[0]) // size * size


def _spaced(text: str) -> str:
    return _SEPARATORS.sub(" ", unicodedata.normalize("NFC", text).upper()).strip()
