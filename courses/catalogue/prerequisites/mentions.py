"""Finds course codes in prose, however they are written."""

import re
from collections.abc import Collection

# Holds together a code that only its catalogue's subjects could tell, such as "COM SCI 31", so that
# the words of a check are enough to find it again.
_TIE = "\N{NO-BREAK SPACE}"
# Does the same for a code such as 6.042, which in most catalogues would be a number.
_DOT = "\N{ONE DOT LEADER}"
DOTTED = r"(?:\d\d?[A-Z]?|[A-Z]{2,3})\.[A-Z]?\d{2,4}[A-Z]{0,2}"
_NOT_SUBJECTS = (
    "GPA|SAT|ACT|AP|GRE|GMAT|TOEFL|IELTS|ALEKS|COVID|ISO|AND|OR|OF|IN|TO|AT|BY|THE|FOR|WITH|NOT|"
    "BOTH|EITHER|LEAST|LEVEL|GRADE|SCORE|ROOM|FALL|SPRING|SUMMER|WINTER|YEAR|I|II|III|IV|A"
)
_NUMBER = r"\d{1,5}(?:\.\d{2,3})?[A-Z]{0,3}(?!\w)"
_NO_AMOUNT = (
    rf"(?![.{_DOT}]\d|[%+]|(?i:[ -](?:or (?:more|higher|above) )?(?:semester |quarter |graduate )?"
    r"(?:level|hours?|hrs|credits|credit hours?|units?|years?|semesters|points?)\b))"
)
_PLAIN = rf"(?!(?:{_NOT_SUBJECTS}) )[A-Z][A-Z&]{{1,9}} {_NUMBER}{_NO_AMOUNT}"
_TIED = rf"(?:[A-Z&]{{1,12}}{_TIE}){{1,3}}[A-Z]?{_NUMBER}"
# As `spelled_out` writes one. Some catalogues number their subjects: 15-213.
_NUMBERED = rf"(?<![-.])\d\d-\d{{3}}(?![\w-]){_NO_AMOUNT}"
_MARKED = DOTTED.replace(r"\.", _DOT)
CODE = rf"(?<![\w&])(?:{_TIED}|{_PLAIN}|{_NUMBERED}|{_MARKED})"

_CODE = re.compile(CODE)
_NUMBERS = re.compile(rf"(?<![\d.{_DOT}])(?:(?<!\w)[A-Z])?{_NUMBER}{_NO_AMOUNT}")
_DOTTED_OR_AVERAGE = re.compile(
    r"(?i:\b(?:gpa|average|score)\b[a-z :]{0,25})[\d.]+"
    rf"|(?<![\w.$])(?P<code>{DOTTED})(?:\[J\])?(?!\w){_NO_AMOUNT}"
    r"(?!(?i:(?: or (?:better|higher|above))?(?: cumulative| overall| major)?"
    r" (?:gpa|grade.point|average|scale)))"
)
_WORDS_BEFORE = re.compile(r"(?<![\w&])((?:[A-Za-z&]+[ -]){0,2}[A-Za-z&]+)(, |[ _‐‑–-]| - |\. |)$")
_SHARERS = re.compile(r"(?<![\w&])(?:[A-Z&]{2,10} ?/ ?){1,4}$")
_LIST_GOES_ON = re.compile(
    r"(?: \([^()]{0,60}\))?[ )\]]*(?:[,;/&–-]|[,;]? ?(?:and/or|and|or|through)"
    r"|\((?:or|formerly|previously(?: numbered)?))"
    r"(?: either| both| one of)?[ (\[]*",
    re.IGNORECASE,
)
_ITEM_ENDS = re.compile(r" ?(?:[,;./()\[\]&]|$|(?:and|or)\b(?! (?:more|higher|above|better)))")
_SMALL_WORDS = frozenset(["is", "as", "me", "be", "an", "on", "it", "us", "age"])


def codes_named(text: str) -> list[str]:
    """Those of a text that is already spelled out."""
    named = (code.replace(_TIE, " ").replace(_DOT, ".") for code in _CODE.findall(text))
    return list(dict.fromkeys(named))


def with_dotted_codes(text: str, own_code: str) -> str:
    """In the entry of a course such as 6.006, a number such as 18.06 is a course too."""
    if not re.fullmatch(DOTTED, own_code):
        return text
    return _DOTTED_OR_AVERAGE.sub(
        lambda m: m["code"].replace(".", _DOT) if m["code"] else m[0], text
    )


def spelled_out(text: str, subjects: Collection[str], own_subject: str = "") -> str:
    """With each code in full: "Math-220 or 221" becomes "MATH 220 or MATH 221".

    A text that opens with a bare number speaks of `own_subject`.
    """
    pieces: list[str] = []
    done, subject, digits = 0, own_subject, 0
    for found in _NUMBERS.finditer(text):
        gap, number = text[done : found.start()], found[0]
        if named := _subjects_ending(gap, number, subjects):
            start, names = named
        elif subject and _continues(gap, found, digits):
            # 1A-1B is a sequence of two courses.
            gap = " and " if gap == "-" and number[-1].isalpha() else gap
            start, names = len(gap), [subject]
        elif number[0].isalpha() and (named := _subjects_ending(gap + number[0], "000", subjects)):
            (start, names), number = named, number[1:]
        else:
            continue
        pieces += gap[:start], "/".join(_written(name, number) for name in names)
        done, subject, digits = found.end(), names[-1], sum(map(str.isdigit, number))
    return "".join(pieces) + text[done:]


def _continues(gap: str, number: re.Match[str], digits: int) -> bool:
    """Whether a bare number is one more in a list of codes that have so many digits."""
    ends = bool(_ITEM_ENDS.match(number.string, number.end()))
    if not digits:
        return ends and (not gap or gap.endswith(": ")) and len(gap) < 20
    if len(gap) > 80 or not _LIST_GOES_ON.fullmatch(gap):
        return False
    alike = sum(map(str.isdigit, number[0])) == digits
    return (alike and digits > 2) or (ends and (alike or gap not in "-–"))


def _subjects_ending(
    gap: str, number: str, subjects: Collection[str]
) -> tuple[int, list[str]] | None:
    """Where the subject before a number starts, and its names: "CS/ECE 374" has two."""
    before = _WORDS_BEFORE.search(gap, max(len(gap) - 40, 0))
    words = before[1].replace("-", " ").split() if before else []
    subject = before and _subject(words, before[2], number, subjects)
    if not before or not subject:
        return None
    start = before.end(1) - len(" ".join(words[-len(subject.split()) :]))
    if sharers := _SHARERS.search(gap, max(start - 60, 0), start):
        return sharers.start(), [*re.findall(r"[A-Z&]+", sharers[0]), subject]
    return start, [subject]


def _subject(words: list[str], space: str, number: str, subjects: Collection[str]) -> str | None:
    last, long = words[-1], len(number) > 2
    if space in (", ", ". "):
        slip = last.isupper() if space == ", " else last.istitle()
        return last.upper() if slip and long and last.upper() in subjects else None
    for size in (3, 2):
        if len(words) >= size and (name := " ".join(words[-size:]).upper()) in subjects:
            return name
    ordinary = last.lower() in _SMALL_WORDS or re.fullmatch(_NOT_SUBJECTS, last.upper())
    if last.upper() in subjects:
        return (
            last.upper() if last.isupper() or (not ordinary and (long or last.istitle())) else None
        )
    if _could_be_subject(last) and (space or long):
        pair = len(words) > 1 and _could_be_subject(words[-2]) and words[-2] not in subjects
        return " ".join(words[-2:]) if pair else last
    if last.istitle() and not ordinary and len(number) < 4:
        # "Physics 101" is PHYS 101.
        starts = (last[:size].upper() for size in range(len(last), 3, -1))
        return next((start for start in starts if start in subjects), None)
    return None


def _could_be_subject(word: str) -> bool:
    return bool(_CODE.fullmatch(f"{word} 100"))


def _written(subject: str, number: str) -> str:
    code = f"{subject} {number}"
    return code if _CODE.fullmatch(code) else code.replace(" ", _TIE)
