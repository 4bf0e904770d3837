"""The values in a program's file. Each arrives as text, so `no` and `010` stay as written."""

import re
import unicodedata
from typing import Annotated, Any

from django.utils.translation import gettext as _
from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints

from courses.catalogue import codes
from courses.catalogue.marks import POINTS

MAX_LISTED = 500
HIGHEST = 99_999
_LEVEL = re.compile(r"(\d{1,5})(?:(\+)|(?:-|–|to|\.\.)(\d{1,5}))?", re.ASCII)
_KINDS = {"gened": "general", "generaleducation": "general"}


def listed(value: Any) -> Any:
    """One value stands for a list of one, and text is split at its commas."""
    if isinstance(value, str):
        return [part for part in re.split(r"[,;\n]", value) if part.strip()]
    return wrapped(value)


def wrapped(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


def alternatives(entry: str) -> list[str]:
    return re.split(r" or ", entry)


def numbers_of(level: str) -> tuple[int, int]:
    """The lowest and highest course number: `400` is 400 to 499, and `300-400` is 300 to 499."""
    if not (found := _LEVEL.fullmatch(level)):
        raise ValueError(_("write a level as 400, 300-400 or 300+"))
    low, last = int(found[1]), found[3] or found[1]
    high = HIGHEST if found[2] else int(last)
    if high == codes.level_of(last):
        high += 10 ** max(len(last) - 1, 2) - 1
    if high < low:
        raise ValueError(_("write the lower level first"))
    return low, high


def _plain(text: str) -> str:
    if any(unicodedata.category(c) in ("Cc", "Cs") and c not in "\n\t" for c in text):
        raise ValueError(_("write plain text, without control characters"))
    return text


def _line(text: str) -> str:
    return " ".join(_plain(text).split())


def _level(value: Any) -> str:
    if isinstance(value, list) and len(value) == 2:
        value = "{}-{}".format(*value)
    level = "".join(str(value).split())
    numbers_of(level)
    return level


def _grade(text: str) -> str:
    grade = text.strip().upper().replace("−", "-")
    if grade not in POINTS:
        raise ValueError(_("write a letter grade, such as C or B-"))
    return grade


def _kind(value: Any) -> str:
    word = re.sub(r"[\W_]", "", str(value).lower())
    word = _KINDS.get(word, word).removesuffix("s")
    if word not in ("major", "minor", "general"):
        raise ValueError(_("write major, minor or general"))
    return word


def _entry(value: Any) -> Any:
    """A list inside a list of codes holds alternatives."""
    if isinstance(value, list) and all(isinstance(code, str) for code in value):
        return " or ".join(value)
    return value


def _text(most: int) -> StringConstraints:
    return StringConstraints(strip_whitespace=True, min_length=1, max_length=most)


Name = Annotated[str, _text(200), AfterValidator(_line)]
Prose = Annotated[str, StringConstraints(max_length=2000), AfterValidator(_plain)]
Entry = Annotated[str, _text(1000), AfterValidator(_line), BeforeValidator(_entry)]
Entries = Annotated[list[Entry], Field(max_length=MAX_LISTED), BeforeValidator(listed)]
Subjects = Annotated[list[Name], Field(max_length=MAX_LISTED), BeforeValidator(listed)]
# Not split, because an attribute's name may hold a comma.
Attributes = Annotated[list[Name], Field(max_length=MAX_LISTED), BeforeValidator(wrapped)]
Level = Annotated[str, BeforeValidator(_level)]
Grade = Annotated[str, AfterValidator(_grade)]
ProgramKind = Annotated[str, BeforeValidator(_kind)]
Count = Annotated[int, Field(ge=1, le=100)]
Credits = Annotated[float, Field(ge=0.01, le=1000, allow_inf_nan=False)]
