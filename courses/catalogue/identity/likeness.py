"""How much two catalogue entries have in common."""

import re
from functools import lru_cache

# Sentences about enrolment, which unrelated courses share.
_FORMALITY = re.compile(
    r"(?:course information: )?(?:same as|see \w+ ?\d|cross-?listed|may be repeated|credit is not"
    r"|approved for|students may register|no \w+ credit|[\d.]+ (?:(?:to|or) [\d.]+ )?\w+ hours?)"
)
_STEM = 5
_COMMON = """
about advanced also among and are based basic been between both but can concepts course covers
designed each emphasis examines explores focus focuses for from fundamentals has have how include
including intro into issues its learn may more not one other our over principles provides related
selected seminar such special students studies study that the their these they this through topics
understanding use used using various well what which will with within
"""
_COMMON_STEMS = {word[:_STEM] for word in _COMMON.split()}


@lru_cache(maxsize=4096)
def own_words(description: str) -> frozenset[str]:
    """The stems of what a description says about the subject matter."""
    body = re.split(r"\b(?:pre|co)-?requisites?(?:\(s\))?:", description.lower())[0]
    sentences = re.split(r"(?<=[.!?])\s+", body)
    return stems(" ".join(each for each in sentences if not _FORMALITY.match(each)))


def stems(text: str) -> frozenset[str]:
    words = re.findall(r"[^\W\d_]{3,}", text.lower())
    return frozenset({word[:_STEM] for word in words} - _COMMON_STEMS)


def overlap(one: frozenset[str], other: frozenset[str]) -> float:
    """|A ∩ B| / min(|A|, |B|), so that a description that only grew is still the same."""
    return len(one & other) / min(len(one), len(other)) if one and other else 0


def titles_agree(one: str, other: str) -> bool:
    """Whether they share a word, which either may cut short."""
    return one.casefold() == other.casefold() or any(
        a.startswith(b) or b.startswith(a) for a in stems(one) for b in stems(other)
    )
