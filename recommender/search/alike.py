"""Rows that resemble a title and a text, by the rare words that they share with them."""

import math
import re
from collections import defaultdict
from difflib import SequenceMatcher

from recommender.algorithms.words import STOP_WORDS
from recommender.search import statements
from recommender.search.statements import Rows
from recommender.search.terms import MAX_TYPED, Match, Term, other_number
from recommender.search.words import TITLE, words_of

WORDS_PER_FIELD = 10
# A word is distinctive if at most one row in RARE holds it, or at most FEW rows. Never over MANY.
RARE, FEW, MANY = 20, 10, 500
# What a shared word is worth, by whether it is in our title and whether it is in theirs.
WEIGHTS = {(True, True): 6, (True, False): 2, (False, True): 2, (False, False): 1}
# Rows that score less than this share of the best are left out.
SHARE = 0.1
# Nearly the same names differ by at most this many letters, and by at most one in ten.
SLIPS = 2

_ACTIVITY = re.compile(r"([a-z]{3,})(?:ing|ers?)")


def resembling(rows: Rows, title: str, text: str, limit: int) -> list[int]:
    """Rarity is counted within the scope, so that a hidden row cannot move a visible one."""
    named = _telling(title)[:WORDS_PER_FIELD]
    words = named + [word for word in _telling(text) if word not in named][:WORDS_PER_FIELD]
    if not words:
        return []
    size = rows.count(RARE * MANY)
    most = max(size // RARE, FEW)
    found = statements.each([rows.matching(_any_form(word)).limited(most + 1) for word in words])
    rare = {word: ids for word, ids in zip(words, found, strict=True) if 0 < len(ids) <= most}
    if not rare:
        return []
    in_titles = statements.each([rows.sorted(_any_form(word, TITLE)) for word in rare])
    scores: dict[int, float] = defaultdict(float)
    for (word, holders), titled in zip(rare.items(), in_titles, strict=True):
        rarity = math.log(1 + size / len(holders))
        places = dict.fromkeys(titled, True) | dict.fromkeys(sorted({*holders} - {*titled}), False)
        for pk, in_title in places.items():
            scores[pk] += rarity * WEIGHTS[word in named, in_title]
    # The sort is stable, so titles that share the same words stay in the scope's order.
    best = sorted(scores, key=lambda pk: -scores[pk])[:limit]
    return [pk for pk in best if scores[pk] >= SHARE * scores[best[0]]]


def nearly_same(name: str, other: str) -> bool:
    """Whether two names differ only in case, accents, spacing, order, small words or a slip."""
    ours, theirs = words_of(name), words_of(other)
    if [word for word in ours if word.isdigit()] != [word for word in theirs if word.isdigit()]:
        return False
    spellings = [(ours, theirs), (sorted(_telling(name)), sorted(_telling(other)))]
    return any(one and _is_slip("".join(one), "".join(two)) for one, two in spellings)


def _is_slip(one: str, two: str) -> bool:
    shared = sum(block.size for block in SequenceMatcher(None, one, two).get_matching_blocks())
    letters = len(one) + len(two)
    return letters - 2 * shared <= min(SLIPS, letters // 10)


def _telling(text: str) -> list[str]:
    words = dict.fromkeys(words_of(text[: 2 * MAX_TYPED]))
    return [word for word in words if len(word) > 1 and word not in STOP_WORDS]


def _any_form(word: str, mark: str = "") -> Match:
    """Hikers look like hiking, and games like a game."""
    forms = [word, *other_number(word)]
    if activity := _ACTIVITY.fullmatch(word):
        forms = [activity[1] + ending for ending in ("ing", "er", "ers", "e", "es")]
    return [[Term(mark + form) for form in forms]]
