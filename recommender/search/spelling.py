"""What someone meant to type, judged by the titles that their text nearly matches.

No dictionary is kept. The index holds each title's `slips`, so a correction comes from rows of a
scope as they are now, and a row outside the scope has no say in it.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any, NamedTuple, TypeVar

from rapidfuzz.distance import OSA

from recommender.models import ANONYMOUS, Viewer
from recommender.search.index import Scope
from recommender.search.statements import Rows
from recommender.search.terms import MAX_TYPED, MAX_WORDS, Match, Term, forms
from recommender.search.words import SLIP, TITLE, is_unspaced, slips, words_of

T = TypeVar("T")

# How many nearly matching rows of each scope are read.
SAMPLE = 24
# From this many letters on, a word may hold two mistakes.
LONG = 7
# What mistakes cost. Swapping or dropping a letter is likelier than hitting one particular key.
SWAP_OR_DROP, SPACE, WRONG_KEY, FIRST_LETTER, UNFINISHED = 8, 9, 10, 3, 4

_TITLE_WORD = re.compile(rf" {re.escape(TITLE)}(\S+)")
_WRITTEN = re.compile(r"\w+(?:['’]\w+)?(?:\+\+|#)?")


class Titles(NamedTuple):
    """Rows whose titles a correction may draw on, as they would be given to `search`."""

    scope: Scope
    viewer: Viewer = ANONYMOUS
    values: Mapping[str, Any] = {}


class Reading(NamedTuple):
    cost: int
    words: tuple[str, ...]


def forgiving(
    find: Callable[[str, int, int], list[T]],
    sources: Iterable[Titles],
    text: str,
    limit: int,
    offset: int = 0,
) -> tuple[list[T], str | None]:
    """`find(text, limit, offset)`. If it has no results at all, those of a correction, and that."""
    found = find(text, limit, offset)
    if found or (offset and find(text, 1, 0)):
        return found, None
    if (meant := correction(text, sources)) and (found := find(meant, limit, offset)):
        return found, meant
    return [], None


def correction(text: str, sources: Iterable[Titles]) -> str | None:
    """The nearest text that some row matches: by the least mistakes, then by the most rows."""
    words = words_of(text[:MAX_TYPED])
    if not 0 < len(words) <= MAX_WORDS or any(map(is_unspaced, words)):
        return None
    match, votes, titles = _nearly(words), Counter[Reading](), {}
    for scope, viewer, values in sources:
        # By id, the index can stop at the end of the sample.
        rows = Rows(replace(scope, order=("-id",)), viewer, values)
        for title, terms in sorted(rows.read(match, SAMPLE)):
            if reading := _read(words, terms):
                votes[reading] += 1
                titles[reading] = title
    best = min(votes, key=lambda each: (each.cost, -votes[each], each.words), default=None)
    return (
        _written(best.words, f"{titles[best]} {text[:MAX_TYPED]}") if best and best.cost else None
    )


def _nearly(words: Sequence[str]) -> Match:
    groups = [forms(word, word == words[-1]) for word in words]
    for word, group in zip(words, groups, strict=True):
        if _may_be_misspelt(word, words):
            group += map(Term, dict.fromkeys((SLIP + word, *slips(word))))
    for at, pair in enumerate(pairwise(words)):
        for group in groups[at : at + 2]:
            group.append(Term("".join(pair)))
    return groups


def _may_be_misspelt(word: str, words: Sequence[str]) -> bool:
    """A short word is one letter from many others, so it takes other words to say which."""
    return len(word) >= max(5 - len(words), 2) and not word.isdigit()


def _read(words: Sequence[str], terms: str) -> Reading | None:
    """The cheapest way to take all the words for those of one row."""
    rests: dict[int, Reading | None] = {len(words): Reading(0, ())}
    for at in reversed(range(len(words))):
        ways = [(way, rests[at + 1]) for way in _ways(words, at, terms)]
        if at + 1 < len(words) and Term(joined := words[at] + words[at + 1]).needle in terms:
            ways.append((Reading(SPACE, (joined,)), rests[at + 2]))
        whole = (
            Reading(way.cost + rest.cost, way.words + rest.words) for way, rest in ways if rest
        )
        rests[at] = min(whole, default=None)
    return rests[0]


def _ways(words: Sequence[str], at: int, terms: str) -> Iterator[Reading]:
    word, is_last = words[at], at == len(words) - 1
    if any(term.needle in terms for term in forms(word, is_last)):
        yield Reading(0, (word,))
    elif _may_be_misspelt(word, words):
        own = [other for other in _TITLE_WORD.findall(terms) if not is_unspaced(other)]
        most = 1 + (len(word) >= LONG)
        for other in own:
            if word.startswith(other) and word[len(other) :] in own:
                yield Reading(SPACE, (other, word[len(other) :]))
            if (mistakes := OSA.distance(word, other)) <= most:
                yield Reading(_cost(word, other, mistakes), (other,))
            elif is_last and len(word) >= LONG and _begins_nearly(other, word):
                yield Reading(WRONG_KEY + UNFINISHED, (other,))


def _cost(typed: str, meant: str, mistakes: int) -> int:
    likely = len(typed) < len(meant) or sorted(typed) == sorted(meant)
    return mistakes * (SWAP_OR_DROP if likely else WRONG_KEY) + FIRST_LETTER * (
        typed[0] != meant[0]
    )


def _begins_nearly(word: str, start: str) -> bool:
    return any(OSA.distance(start, word[: len(start) + more]) <= 1 for more in (-1, 0, 1))


def _written(words: Sequence[str], among: str) -> str:
    """The words as they are spelt in a text: “café” and “c++”, not “cafe” and “cpp”."""
    spellings = {" ".join(words_of(each)): each for each in _WRITTEN.findall(among.lower())}
    return " ".join(spellings.get(word, word) for word in words)
