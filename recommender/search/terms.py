"""From what someone typed to what the index is asked. Nothing typed is ever an operator."""

from enum import IntEnum
from typing import NamedTuple

from recommender.search.words import TITLE, is_unspaced, name_term, words_of

# Whatever is typed beyond these is ignored.
MAX_TYPED = 300
MAX_WORDS = 12


class Term(NamedTuple):
    text: str
    is_prefix: bool = False

    @property
    def needle(self) -> str:
        """What a stored document that holds the term contains."""
        return f" {self.text}{' ' * (not self.is_prefix)}"


# A row matches if it holds at least one term of every group.
Match = list[list[Term]]


class Grade(IntEnum):
    """How well a row matches. Each grade's rows include those of the grades above it."""

    TEXT = 1
    TITLE_START = 2
    TITLE = 3
    NAME = 4


def typed_words(text: str) -> list[str]:
    """The distinct words to look for. The one typed last comes last."""
    words = words_of(text[:MAX_TYPED])
    pairs = "".join(word for word in words if len(word) == 2)
    needed = [
        word for word in words if not (len(word) == 1 and is_unspaced(word) and word in pairs)
    ]
    return list(dict.fromkeys(reversed(needed[:MAX_WORDS])))[::-1]


def graded(text: str) -> dict[Grade, Match]:
    """The match of each grade, best first, or nothing if the text has no word."""
    words = typed_words(text)
    if not words:
        return {}

    def loosely(mark: str) -> Match:
        return [forms(word, word == words[-1], mark) for word in words]

    return {
        Grade.NAME: [[Term(name_term(words_of(text[:MAX_TYPED])))]],
        Grade.TITLE: [[Term(TITLE + word)] for word in words],
        Grade.TITLE_START: loosely(TITLE),
        Grade.TEXT: loosely(""),
    }


def forms(word: str, is_last: bool, mark: str = "") -> list[Term]:
    """The terms that count as the word itself."""
    others = (Term(mark + other) for other in other_number(word))
    return [Term(mark + word, is_last or is_unspaced(word)), *others]


def other_number(word: str) -> list[str]:
    """The English plural of a singular, or the reverse, where that is a matter of one s."""
    if len(word) < 4 or not (word.isascii() and word.isalpha()) or word.endswith("ss"):
        return []
    return [word[:-1] if word.endswith("s") else f"{word}s"]
