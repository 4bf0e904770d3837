"""An item's text as the ids of its terms and phrases."""

from collections.abc import Sequence
from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple

import numpy as np

from .. import words

MOST_CHARACTERS = 1500  # what a text is about is said early
LONGEST_PHRASE = 3


class Wording(NamedTuple):
    terms: np.ndarray
    phrases: np.ndarray


def terms_of(text: str) -> list[str]:
    return [term for chunk in text[:MOST_CHARACTERS].split() for term in _terms(chunk)]


def phrase_id(terms: Sequence[str]) -> int:
    """Without spaces, so that “Ruby on Rails” in a text meets the tag “ruby-rails”."""
    return int.from_bytes(blake2b("".join(terms).encode(), digest_size=7).digest())


def term_ids(text: str) -> list[int]:
    return [phrase_id([term]) for term in dict.fromkeys(terms_of(text))]


@lru_cache(maxsize=256)
def wording_of(text: str) -> Wording:
    terms, lengths = terms_of(text), range(1, LONGEST_PHRASE + 1)
    phrases = {phrase_id(terms[at : at + n]) for at in range(len(terms)) for n in lengths}
    return Wording(np.array(term_ids(text), np.int64), np.array(sorted(phrases), np.int64))


@lru_cache(maxsize=20_000)
def _terms(chunk: str) -> list[str]:
    return [term for term, _spelling in words.terms(chunk)]
