"""The grade and the credits among the words that follow a course's code on a transcript."""

import re
from itertools import pairwise
from typing import NamedTuple

from courses.catalogue import marks
from courses.records import grading
from courses.records.models import Taken

MAX_COURSE_CREDITS = 30
# What stands in a grade's place for credit from elsewhere.
SOURCES = dict.fromkeys(("T", "TR", "TRN"), Taken.Source.TRANSFER) | dict.fromkeys(
    ("AP", "IB", "PS"), Taken.Source.PLACEMENT
)
# Also a Roman numeral, a repeat flag, or a unit. They are a grade only for want of another.
_DOUBTFUL = {"I": "I", "E": "F", "CR": "CR"}
_WORD = re.compile(r"(?P<gap>[\s,;|\"()]*)(?P<word>(?:[^\s,;|\"()]|(?<=\d),(?=\d\d?\b(?![,.])))+)")
_NUMBER = re.compile(r"[0-9]{1,3}(?:[.,][0-9]{1,4})?")


class Facts(NamedTuple):
    """What the catalogue says of a course, which tells its title from its grade."""

    title: str = ""
    least_credits: float | None = None
    most_credits: float | None = None


class Result(NamedTuple):
    grade: str = ""
    credits: float | None = None
    # Empty unless a mark such as TR says where the credit is from.
    source: str = ""
    # The words before the grade and the credits.
    title: str = ""


class _Word(NamedTuple):
    text: str
    # More than one space stands before it, as between columns.
    apart: bool
    number: float | None


def read(text: str, facts: Facts) -> Result:
    words = _after_title(text, facts.title)
    place, mark = _mark(words)
    grade = "" if mark in SOURCES else mark
    credits = _credits(words, place, marks.POINTS.get(grade), facts)
    ends = (n for n, word in enumerate(words) if n == place or _is_decimal(word))
    title = " ".join(word.text for word in words[: next(ends, len(words))])
    return Result(grade, credits, SOURCES.get(mark, ""), title)


def _after_title(text: str, title: str) -> list[_Word]:
    """Without a last word of the title that could be misread, as in “Programming in C”."""
    words: list[_Word] = []
    wording = [found["word"] for found in _WORD.finditer(title.casefold())]
    pairs, before = set(pairwise(wording)), ""
    for found in _WORD.finditer(text):
        word, apart = found["word"], found["gap"] != " "
        if not apart and (before, word.casefold()) in pairs:
            words[-1] = words[-1]._replace(text=f"{words[-1].text} {word}", number=None)
        else:
            number = float(word.replace(",", ".")) if _NUMBER.fullmatch(word) else None
            words.append(_Word(word, apart, number))
        before = word.casefold()
    return words


def _mark(words: list[_Word]) -> tuple[int | None, str]:
    """A grade stands beside a number, at the end, or alone in a column."""
    found = []
    for place, word in enumerate(words):
        last = place == len(words) - 1
        mark = grading.spelled(word.text.rstrip("*#^")) if word.number is None else ""
        if not (word.text.isupper() or (last and mark != "CR") or word.apart):
            continue
        after_number = place > 0 and words[place - 1].number is not None
        before_number = not last and words[place + 1].number is not None
        in_column = word.apart and (last or words[place + 1].apart)
        if mark in _DOUBTFUL:
            if after_number or in_column or (mark == "CR" and (before_number or last)):
                found.append((0, -place, _DOUBTFUL[mark]))
        elif mark in marks.GRADES or mark in SOURCES:
            signs = (after_number, before_number or last, in_column, mark[-1] in "+-")
            # Between a title's letter and a grade, the one after the credits is the grade.
            after_credits = after_number and _is_decimal(words[place - 1])
            # “U” alone before the title is the level, undergraduate.
            if any(signs) and (mark != "U" or after_number or before_number or last):
                found.append((sum(signs) + 2 * after_credits, -place, mark))
    if not found:
        return None, ""
    _score, place, mark = max(found)
    return -place, mark


def _credits(
    words: list[_Word], grade_at: int | None, points: float | None, facts: Facts
) -> float | None:
    numbers = [(n, word.number) for n, word in enumerate(words) if word.number is not None]
    possible = [(n, number) for n, number in numbers if 0 < number <= MAX_COURSE_CREDITS]
    # Surest is the number that the grade's points turn into a later one, the quality points.
    for place, number in possible if points else ():
        products = (other for later, other in numbers if later > place)
        if any(abs(other / number - (points or 0)) < 0.04 for other in products):
            return number
    # A whole number in the middle of words, as in “Physics 2 Lab”, is part of the title.
    stated = [number for n, number in possible if _is_decimal(words[n]) or words[n].apart]
    title_ends = len(words) - 2 if grade_at is None else grade_at - 1
    stated += [number for place, number in reversed(possible) if place >= title_ends]
    least, most = facts.least_credits or 0, facts.most_credits or MAX_COURSE_CREDITS
    decimals = (number for place, number in possible if _is_decimal(words[place]))
    return next((number for number in stated if least <= number <= most), next(decimals, None))


def _is_decimal(word: _Word) -> bool:
    return word.number is not None and not word.text.isdigit()
