"""Finding a built query by its text, its start or its words, in arrays that processes share."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from recommender.algorithms import ragged
from recommender.algorithms.words import STOP_WORDS
from recommender.builds.store import Arrays
from recommender.search.words import words_of

# The cosine from which a query stands in for another. One word of two is usually enough.
NEAR = 0.6


class SortedTexts:
    """Texts in ascending order, as one run of UTF-8."""

    def __init__(self, arrays: Arrays, name: str) -> None:
        self.letters, self.starts = arrays[name].data, arrays[f"{name}_starts"].data

    @staticmethod
    def arrays(name: str, texts: Sequence[str]) -> Arrays:
        encoded = [text.encode() for text in texts]
        return {
            name: np.frombuffer(b"".join(encoded), np.uint8),
            f"{name}_starts": ragged.starts_of(np.array([len(each) for each in encoded], np.int32)),
        }

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, position: int) -> str:
        return str(self.letters[self.starts[position] : self.starts[position + 1]], "utf-8")

    def find(self, text: str) -> int | None:
        position = bisect_left(self, text)
        return position if position < len(self) and self[position] == text else None

    def starting(self, prefix: str) -> tuple[int, int]:
        return bisect_left(self, prefix), bisect_left(self, prefix + "\U0010ffff")


def telling_words(text: str) -> set[str]:
    words = set(words_of(text))
    return words - STOP_WORDS or words


def index_words(texts: Sequence[str]) -> Arrays:
    """What `nearest` reads: the queries that hold each word."""
    holders = defaultdict(list)
    for position, text in enumerate(texts):
        for word in telling_words(text):
            holders[word].append(position)
    words = sorted(holders)
    counts = np.array([len(holders[word]) for word in words], np.int32)
    flat = np.array([position for word in words for position in holders[word]], np.int32)
    return {
        **SortedTexts.arrays("words", words),
        "holders": flat,
        "holders_starts": ragged.starts_of(counts),
        "rarity": np.bincount(flat, _rarity(counts, len(texts)).repeat(counts), len(texts)),
    }


def nearest(arrays: Arrays, text: str) -> tuple[int, float] | None:
    """The query that shares the most telling words with `text`, and their cosine.

    Of two that are as near, the more clicked.
    """
    typed, words = telling_words(text), SortedTexts(arrays, "words")
    known = [position for word in typed if (position := words.find(word)) is not None]
    if not known:
        return None
    where, counts = ragged.positions(arrays["holders_starts"], np.array(known))
    # A word that no query holds weighs as much as the rarest.
    padded = np.append(counts, np.ones(len(typed) - len(known)))
    rarity = _rarity(padded, len(arrays["rarity"]))
    queries, shared = ragged.totals(arrays["holders"][where], rarity[: len(known)].repeat(counts))
    cosines = (shared / np.sqrt(rarity.sum() * arrays["rarity"][queries])).round(6)
    tied = queries[cosines == cosines.max()]
    best = int(tied[arrays["popularity"][tied].argmax()])
    return (best, float(cosines.max())) if cosines.max() >= NEAR else None


def _rarity(holders: np.ndarray, queries: int) -> np.ndarray:
    return np.log1p(queries / holders)
