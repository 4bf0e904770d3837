"""When two typed texts are the same query."""

import re
import unicodedata

from recommender.models.clicks import MAX_QUERY

# Control characters, lone surrogates, and the marks that hide or reverse text.
_UNSEEN = re.compile(
    r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
)


def normal(text: str) -> str:
    """In lower case, with single spaces. Accents and punctuation stay, since it is shown."""
    lower = unicodedata.normalize("NFKC", text[:MAX_QUERY]).lower()
    words = _UNSEEN.sub(" ", unicodedata.normalize("NFC", lower)).split()
    return " ".join(words)[:MAX_QUERY].rstrip()


def breaks_off(text: str, whole: str) -> bool:
    """Whether it is the start of `whole`, up to the middle of a word."""
    return whole.startswith(text) and whole[len(text) :][:1].isalpha()
