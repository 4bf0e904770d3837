"""From text to the words that an index holds.

The databases' own tokenisers disagree, and neither knows C++, CamelCase or Chinese. So the rules
stand here once, as regular expressions that Python and PostgreSQL read alike.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

# A word of the title is stored a second time after TITLE, and the whole title after NAME.
TITLE = "^"
NAME = "="
MAX_WORD = 40
MAX_NAME = 100
# After SLIP come a title's `slips`, and each two neighbouring words without their space.
SLIP = "~"
# Only a word's start has slips.
SLIP_STEM = 8

ACCENTS = r"[\u0300-\u036f\u0591-\u05bd\u05bf-\u05c7\u064b-\u0652\u00ad\u200c\u200d]"
# Thai, kana and Han, which put no spaces between words.
UNSPACED = r"\u0e01-\u0e7f\u3005-\u3007\u3041-\u30fa\u30fc-\u30ff\u3400-\u9fff"
# Ranges rather than \w, whose meaning in PostgreSQL depends on the locale.
LETTERS = (
    r"a-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u02af\u0370-\u05bd\u05d0-\u05f2\u0620-\u0669"
    r"\u066e-\u06d3\u06d5-\u0963\u0966-\u0dff\u0e80-\u1fff\u2c00-\u2dff\ua000-\ud7ff"
    r"\U00010000-\U0001efff\U00020000-\U0003ffff"
)
# Letters that have no accent to lose.
PLAIN = {"ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i", "ς": "σ"}

Rules = Sequence[tuple[str, str]]

# A word as it is meant: C++ is not C, and "women's" is one word.
WHOLE: Rules = [
    (r"([A-Za-z])\+\+", r"\1pp "),
    (r"(?<![A-Za-z])([A-Za-z])#", r"\1sharp "),
    (r"\.[Nn][Ee][Tt](?![A-Za-z])", " dotnet"),
    (r"['\u2019\u02bc]", ""),
]
# Its parts, which only documents get: NashJS is also Nash and JS, and C++ also C.
PARTS: Rules = [
    (r"['\u2019]s(?![A-Za-z])", ""),
    (r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z][a-z])", " "),
]
# After either, in lower case.
SPLIT: Rules = [
    (rf"[^0-9{LETTERS}{UNSPACED}]+", " "),
    (rf"([0-9]+|[{UNSPACED}]+)", r" \1 "),
    # ABC becomes A AB BC C, so that any stretch of it can be found.
    (rf"([{UNSPACED}])", r"\1 \1"),
    (rf"([^ ]{{{MAX_WORD}}})[^ ]+", r"\1"),
]

# An index that was made by other rules is made again.
RULES = (TITLE, NAME, MAX_NAME, SLIP, SLIP_STEM, ACCENTS, PLAIN, WHOLE, PARTS, SPLIT)

_PLAIN = str.maketrans(PLAIN)
# All that SPLIT comes to in ASCII, and much quicker.
_ASCII_WORD = re.compile("[0-9]+|[a-z]+")
# Text that the rules would only split and put in lower case. Most text is, and skips them.
_ORDINARY = re.compile(rf"(?:[A-Za-z][a-z]{{0,{MAX_WORD - 1}}}+(?:[.,!?:]?\s++|[.,!?:]?$))*+")


def words_of(text: str, rules: Rules = WHOLE) -> list[str]:
    if not text.isascii():
        bare = re.sub(ACCENTS, "", unicodedata.normalize("NFKD", text))
        text = unicodedata.normalize("NFC", bare)
    lower = _apply(rules, text).lower()
    if lower.isascii():
        return [word[:MAX_WORD] for word in _ASCII_WORD.findall(lower)]
    return _apply(SPLIT, lower.translate(_PLAIN)).split()


def document(title: str, text: str) -> str:
    """What an index stores of a row: its distinct terms, each with a space on both sides."""
    name, own = _spellings(title)
    terms = [name_term(name), *(TITLE + word for word in own), *own, *_spellings(text)[1]]
    terms += (slip for word in own for slip in slips(word))
    terms += (SLIP + first + second for first, second in pairwise(name))
    return f" {' '.join(dict.fromkeys(terms))} "


@lru_cache(maxsize=8192)
def slips(word: str) -> tuple[str, ...]:
    """The word's stem, whole and without each letter in turn.

    Two words share one if a letter was dropped, added, changed or swapped with the next.
    """
    stem = word[:SLIP_STEM]
    spellings = (stem[:at] + stem[at + 1 :] for at in range(len(stem) + 1))
    return tuple(SLIP + spelling for spelling in spellings if spelling)


def name_term(words: Sequence[str]) -> str:
    return NAME + "".join(words)[:MAX_NAME]


def is_unspaced(word: str) -> bool:
    return re.match(f"[{UNSPACED}]", word) is not None


def _spellings(text: str) -> tuple[list[str], list[str]]:
    """The whole words, and those together with their parts."""
    if _ORDINARY.fullmatch(text):
        whole = text.encode().translate(None, b".,!?:").decode().lower().split()
        return whole, whole
    whole = words_of(text)
    return whole, whole + words_of(text, PARTS)


def _apply(rules: Rules, text: str) -> str:
    for pattern, replacement in rules:
        text = re.sub(pattern, replacement, text)
    return text
