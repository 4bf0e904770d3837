"""From text to terms: what two spellings must share to count as one word."""

import re
import unicodedata
from functools import lru_cache

STOP_WORDS = frozenset(
    """
    a about above after again all also am an and any are around as at be because been before being
    between both but by can could did do does doing don down during each etc even every few for from
    get had has have having he her here hers him his how i if in into is it its just let ll many may
    me more most much must my near no nor not of off on once only or other our ours out over own per
    re same she should so some such than that the their them then there these they this those
    through to too under until up upon us ve very via was we were what when where whether which
    while who whom whose why will with within without would you your yours
    """.split()  # noqa: SIM905
)

# Scripts without spaces (Thai, kana, Han) are matched by each pair of neighbouring characters.
_UNSPACED = "\u0e00-\u0e7f\u3041-\u30fa\u30fc-\u30ff\u3400-\u9fff"
# Accents and vowel signs belong to their word, though \w leaves them out.
_MARKS = "".join(c for c in map(chr, range(0x300, 0x1E00)) if unicodedata.category(c)[0] == "M")
_LETTER = rf"[^\W_{_UNSPACED}]"
_WORD = re.compile(
    rf"([{_UNSPACED}]+)|({_LETTER}(?:{_LETTER}|[{_MARKS}]|['’](?={_LETTER}))*(?:(?:\+\+|#)(?!\w))?)"
)
_CONTRACTION = re.compile(r"(?<=\D)['’](?:s|d|ll|m|re|ve)$|.*n['’]t$")
_PLAIN = {
    **dict.fromkeys([*range(0x300, 0x370), *range(0x591, 0x5C8), *range(0x64B, 0x653)]),
    **str.maketrans("øłđı", "oldi", "'’"),
}
# Singular and plural meet halfway: party and parties at "parti", movie and movies at "movi".
_ENDING = re.compile(r"(?<=..[^siu])s$|(?<=.ss|.[cs]h|..[xi])es?$")
_FINAL_Y = re.compile(r"(?<=..[^aeiou])y$")


def terms(chunk: str) -> list[tuple[str, str]]:
    """The (term, spelling) of each word in a run of text. Stop words and numbers have none."""
    if chunk.isascii() and chunk.isalnum():
        spellings = [chunk]
    else:
        spellings = []
        for unspaced, word in _WORD.findall(unicodedata.normalize("NFKC", chunk)):
            pairs = [unspaced[i : i + 2] for i in range(max(len(unspaced) - 1, 1))]
            spellings += pairs if unspaced else [word]
    return [(term, spelling) for spelling in spellings if (term := _term(spelling))]


@lru_cache(maxsize=20_000)
def _term(spelling: str) -> str:
    word = spelling.casefold()
    if not (word.isascii() and word.isalnum()):
        word = unicodedata.normalize("NFKD", _CONTRACTION.sub("", word)).translate(_PLAIN)
    if word in STOP_WORDS or word.isdigit() or (len(word) < 2 and word.isascii()):
        return ""
    if word.endswith(("s", "e")):
        return _ENDING.sub("", word)
    return _FINAL_Y.sub("i", word) if word.endswith("y") else word
