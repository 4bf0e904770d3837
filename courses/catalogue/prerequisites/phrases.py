"""The stock phrases of catalogues, and a sentence cut into them."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from courses.catalogue.prerequisites.mentions import CODE
from courses.catalogue.prerequisites.rules import Rule


def pattern(source: str) -> re.Pattern[str]:
    """Ignores case, except in a `<code>`."""
    return re.compile(source.replace("<code>", f"(?-i:{CODE})"), re.IGNORECASE)


COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
# The middle of the word is often mistyped.
PREREQUISITE = r"pre[- ]?r?e?q[a-z]{0,9}(?:\(s\))?"
COREQUISITE = r"co[- ]?req[a-z]{0,9}(?:\(s\))?"
EITHER_REQUISITE = (
    rf"(?:(?:{PREREQUISITE}|pre-?)(?: or | and/or | ?/ ?)(?:{COREQUISITE}|concurrent)"
    rf"|(?:{COREQUISITE}|co-?)(?: \(preferred\))?(?: or | ?/ ?){PREREQUISITE})"
)
ADVISED = r"(?:recomm?ended|suggested|preferred|encouraged|helpful|desirable|advised|useful)"
_CONSENT = r"(?:consent|permission|approval)"
_STANDING = r"(?:freshm[ae]n|sophomore|junior|senior|graduate|standing|status|majors?|admission)"

# What can stand in for a whole list of courses.
WAIVER = pattern(rf"(?:[\w'’]+ ){{0,3}}{_CONSENT}\b")
EQUIVALENT = pattern(r"(?:an? |the |its |their )?equiv")
STANDING = pattern(rf"{_STANDING}\b")
# Conditions that we know for what they are, though only a person can judge them.
CONDITION = pattern(
    rf"\b(?:{_CONSENT}|{_STANDING}|equiv|restricted|enroll|students|placement|audition|portfolio"
    r"|hours|credits|units|gpa|grade|average|score|high school|experience|knowledge|familiarity"
    r"|proficiency|background|course|semester|year)"
)
EXCLUDES = pattern(
    r"credit (?:is |will |may |can)?not (?:be )?"
    r"(?:given|allowed|granted|awarded|earned|received|obtained)"
    r"|(?:not|cannot) (?:also )?(?:receive|get|obtain|earn) (?:\w+ )?credit"
    r"|no credit (?:for|if|after)"
    r"|credit (?:\w+ ){0,3}for only one|only one of .{0,200} for credit|mutually exclusive"
    r"|not (?:open to|be taken (?:for credit )?by) students (?:who have|with) (?:\w+ )?"
    r"(?:credit|taken|completed)"
    r"|anti-?requisites?|cancel any credit"
)

_ENROLLED = r"(?:enroll?ment|registration|enrolled|registered)"
_CREDIT = r"(?:(?:prior |previous )?credit|(?:successful )?completion|prior|previous|completed)"
_GRADE = r"['\"‘“]?(?-i:[A-D][+-]?)['\"’”]?(?![\w+-])"
_OR_BETTER = r" or (?:better|higher|above)"
_TITLE_WORD = (
    rf"(?!{_CONSENT}|{_STANDING}|(?:or|and|instructor|min\w*|grade|may|required)\b|<code>)"
)
_TITLE_WORD += r"(?-i:[A-Z])[\w'’+-]*"
_TITLE = rf"{_TITLE_WORD}(?:(?: (?:and|of|to|for|in|the|&|with)){{0,2}}:? {_TITLE_WORD}){{0,9}}"
_KINDS = {
    "course": rf"<code>(?: ?/ ?<code>)*(?: ?\({_TITLE}\)|(?: ?[:–—-])? {_TITLE}"
    r"(?= ?(?:[,;()\[\]]|$|and\b|or\b|with\b)))?",
    # Before the courses that may be taken in the same term, and after one.
    "alongside": rf"(?:(?:{_CREDIT}(?: in| for| of)?,? (?:or|and/or) (?:be )?"
    rf"(?:(?:con)?current(?:ly)?|{_ENROLLED})|(?:(?:students )?(?:must|should) be )?"
    rf"concurrent(?:ly)?|simultaneous)(?: {_ENROLLED})?(?: or (?:prior )?(?:credit|completion))?"
    r"(?: (?:in|with|for|of),?)?|co-?(?:enrollment|registration) in"
    r"|(?:must be |to be )?taken (?:concurrently|simultaneously) with"
    rf"|{EITHER_REQUISITE}|{COREQUISITE}(?: of| with)?):? (?=[(\[]|<code>|one |either |both )",
    "meanwhile": rf"(?:, )?(?:or concurrent(?:ly| {_ENROLLED})?(?! {_ENROLLED}| in\b| with\b)"
    r"|(?:(?:which |either |both )?(?:may|can|must) be )?(?:taken )?(?:previously or )?concurrently"
    rf"|concurrent(?: {_ENROLLED})?(?: (?:is )?(?:allowed|permitted|acceptable|ok)|(?= ?[)\]]))"
    rf"|(?:as an? )?(?:{EITHER_REQUISITE}|{COREQUISITE}))(?!\w| with\b)",
    "grade": rf"(?:, )?(?:(?:each |all |both )?with )?(?:an? )?(?:(?:min(?:imum|\.)? )?grades?"
    rf"(?: of|:)? (?:at least )?(?:an? )?{_GRADE}(?:{_OR_BETTER})?|{_GRADE}{_OR_BETTER})(?: in\b)?",
    "count": rf"(?:(?:at least |any )?(?:{'|'.join(COUNTS)}|[1-9]|any|either)(?: or more)?"
    r"(?: courses?)? (?:of|from)(?: the following(?: courses)?| these)?|either)\b:?",
    "both": r"both\b",
    "join": r"(?:[,;] ?)?(?:(?:and/or|and|or(?! (?:better|higher|above|more)\b)|plus)\b"
    r"|&(?= ))|[,;]",
    "filler": r"(?:(?:(?:successful|satisfactory|prior) )?completion of"
    r"|(?:prior )?credit (?:in|for)"
    r"|(?:students )?must have (?:successfully )?(?:completed|taken|passed)|requires"
    r"|(?:undergraduate|graduate|professional) level(?= <code>)|all of(?: the following)?"
    rf"|(?:is |are )?required(?: (?:to enroll in|for) <code>)?|(?:as|is) an? {PREREQUISITE}"
    r"(?: only| for this course)?|(?:prior to|before) (?:enroll\w+|regist\w+))\b:?",
    "open": r"[(\[]",
    "close": r"[)\]]",
    "word": r"\w+(?:[&'’-]\w+)*|\S",
}


class Token(NamedTuple):
    kind: str
    # With the space before it, so that tokens add up to the sentence.
    text: str
    # What a pair of brackets holds.
    rule: Rule | None = None


def tokens_of(sentence: str) -> Iterator[Token]:
    return (Token(found.lastgroup or "", found[0]) for found in _token().finditer(sentence))


def text_of(tokens: list[Token]) -> str:
    return "".join(token.text for token in tokens).strip(" ,;:.")


@cache
def _token() -> re.Pattern[str]:
    """Compiled at first use, to keep start-up light."""
    return pattern(r"\s*(?:" + "|".join(f"(?P<{k}>{v})" for k, v in _KINDS.items()) + ")")
