"""Showing where a text matches: escaped HTML with the typed words in <mark>."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from html import escape
from itertools import islice

from django.utils.safestring import SafeString

from recommender.search.terms import MAX_TYPED, MAX_WORDS
from recommender.search.words import LETTERS, PLAIN, UNSPACED

LENGTH = 170
# How much of a snippet comes before its first match.
LEAD = 45

_TYPED = re.compile(rf"[0-9]+|[{UNSPACED}]+|\.net\b|[{LETTERS}]+(?:['’][{LETTERS}]+)?(?:\+\+|#)?")
_LETTER = re.compile(f"[{LETTERS}]")


class Marker:
    def __init__(self, typed: str) -> None:
        words = _TYPED.findall(_flat(unicodedata.normalize("NFKC", typed[:MAX_TYPED])))[:MAX_WORDS]
        singulars = [word[:-1] for word in words if len(word) > 3 and word.endswith("s")]
        self._words, self._last = {*words, *singulars}, words[-1] if words else ""

    def marked(self, text: str) -> SafeString:
        return _html(text, self._spans(text), 0, len(text))

    def snippet(self, text: str) -> SafeString:
        """A line or two from around the first match."""
        spans = self._spans(text)
        start = max(min(spans[0][0] - LEAD, len(text) - LENGTH), 0) if spans else 0
        end = start + LENGTH
        if start:
            start = text.find(" ", start, spans[0][0]) + 1 or start
        if end < len(text):
            end = max(text.rfind(" ", end - LEAD, end), 0) or end
        before, after = "…" * (start > 0), "…" * (end < len(text))
        return SafeString(f"{before}{_html(text, spans, start, end)}{after}")

    def _spans(self, text: str) -> list[tuple[int, int]]:
        flat = _flat(text)
        spans: list[tuple[int, int]] = []
        for word in self._words:
            spans += islice(self._places(word, text, flat), MAX_WORDS)
        return sorted(spans, key=lambda span: (span[0], -span[1]))

    def _places(self, word: str, text: str, flat: str) -> Iterator[tuple[int, int]]:
        start = flat.find(word)
        while start >= 0:
            end = start + len(word)
            plural = end + (flat[end : end + 1] == "s")
            ends = word == self._last or _is_edge(text, flat, end) or _is_edge(text, flat, plural)
            if ends and _is_edge(text, flat, start):
                yield start, end
            start = flat.find(word, end)


def _is_edge(text: str, flat: str, at: int) -> bool:
    """Whether a word, or a part of one, begins or ends here."""
    if at == 0 or not (_LETTER.match(flat, at - 1) and _LETTER.match(flat, at)):
        return True
    return text[at].isupper() and (text[at - 1].islower() or text[at + 1 : at + 3].islower())


def _html(text: str, spans: list[tuple[int, int]], start: int, end: int) -> SafeString:
    pieces = []
    for left, right in spans:
        if start <= left and right <= end:
            pieces += [escape(text[start:left]), "<mark>", escape(text[left:right]), "</mark>"]
            start = right
    return SafeString("".join([*pieces, escape(text[start:end])]))


def _flat(text: str) -> str:
    """In lower case and without accents, with every character in its place."""
    return text.lower() if text.isascii() else "".join(map(_flat_character, text))


@lru_cache(maxsize=8192)
def _flat_character(character: str) -> str:
    base = character if character >= "\u3000" else unicodedata.normalize("NFD", character)[0]
    lower = base.lower()[0]
    return PLAIN.get(lower, lower)[0]
