"""Cuts a list at its commas and conjunctions, and reads each piece as courses or as a condition."""

import re
from dataclasses import dataclass, field

from courses.catalogue.prerequisites.mentions import codes_named
from courses.catalogue.prerequisites.phrases import (
    COUNTS,
    EQUIVALENT,
    STANDING,
    WAIVER,
    Token,
    pattern,
    text_of,
)
from courses.catalogue.prerequisites.rules import Rule, any_of, concurrently

_EXAMPLES = pattern(r"\b(?:e\.g|i\.e|such as|including|for example|except|not|unless)\b")
# Words that say more than which topic the courses in the brackets after them cover.
_NO_TOPIC = pattern(
    r"\d|\b(?:two|three|four|six|hours|year|no|if|for|who|students|majors?|standing|consent)\b"
)
_PROVISO = pattern(r"(?:with|for|if)\b")
_OTHER_NAME = pattern(r"\s*[(\[] ?(?:or|formerly|previously|same as)\b")


@dataclass
class Notes:
    """What turns up on the way, beside the rule."""

    guessed: bool = False
    grades: list[str] = field(default_factory=list)


@dataclass
class Item:
    # What comes before it: "and", "or", a comma or a semicolon, or one of each, as in ",or".
    joiner: str
    # The joiner as it was written.
    lead: list[Token]
    tokens: list[Token]
    # None while it is only words.
    courses: Rule | None = None
    # It opens a list of which so many are needed, or one that may be taken in the same term.
    count: int = 0
    alongside: bool = False
    # It is the first of "both A and B".
    paired: bool = False
    # Its own words set it apart from the list before it.
    apart: bool = False

    @property
    def rule(self) -> Rule:
        return self.courses or {"check": text_of(self.tokens)}

    def says(self, phrase: re.Pattern[str]) -> bool:
        return not self.courses and bool(phrase.match(text_of(self.tokens)))


def items_of(tokens: list[Token], notes: Notes) -> list[Item]:
    items: list[Item] = []
    for item in _cut(tokens):
        last = items[-1] if items else None
        if not (last and _runs_on(last, item)):
            _read(item, notes)
            if not (last and _same_condition(last, item)):
                items.append(item)
                continue
        last.tokens += item.lead + item.tokens
    return items


def _cut(tokens: list[Token]) -> list[Item]:
    items = [Item("", [], [])]
    for token in tokens:
        if token.kind != "join":
            items[-1].tokens.append(token)
            continue
        joiner = token.text.lower().replace(" ", "").replace("and/or", "or")
        joiner = joiner.replace("&", "and").replace("plus", "and")
        if not text_of(items[-1].tokens) and joiner == ",":
            continue
        items.append(Item(joiner, [token], []))
    return [item for item in items if text_of(item.tokens)]


def _runs_on(last: Item, item: Item) -> bool:
    """Whether prose that we could not read goes on: "not open after CS 101 or CS 102"."""
    if last.courses or item.joiner.startswith(";") or item.says(WAIVER):
        return False
    words = text_of(last.tokens)
    if item.joiner == "," and _PROVISO.match(words):
        return True
    led_by_words = last.tokens[0].kind not in ("course", "group")
    return bool(_EXAMPLES.search(words) or (led_by_words and codes_named(words)))


def _same_condition(last: Item, item: Item) -> bool:
    """As in "junior, senior, or graduate standing"."""
    if last.courses or item.courses or item.joiner.startswith(";"):
        return False
    if item.says(WAIVER) or item.says(EQUIVALENT):
        return False
    if item.joiner in (",and", ",or"):
        return "," in text_of(last.tokens)
    if item.joiner != "or" and last.joiner.endswith("or"):
        return not (item.says(STANDING) or (last.says(EQUIVALENT) and len(last.tokens) < 3))
    return True


def _read(item: Item, notes: Notes) -> None:
    core = [token for token in item.tokens if token.kind in ("course", "group", "word")]
    if not (courses := _courses(core, notes)):
        return
    for token in item.tokens:
        if token.kind == "meanwhile":
            courses = concurrently(courses)
        elif token.kind == "alongside":
            item.alongside = True
        elif token.kind == "both":
            item.paired = True
        elif token.kind == "count":
            words = token.text.lower().split()
            counts = (int(word) if word.isdecimal() else COUNTS.get(word) for word in words)
            item.count = next(filter(None, counts), 1)
        elif token.kind == "grade":
            notes.grades.append(re.findall(r"\b[A-D](?!\w)[+-]?", token.text)[-1])
    item.courses = courses
    item.apart = bool(re.match(r"(?i)credit|completion", text_of(item.tokens)))


def _courses(core: list[Token], notes: Notes) -> Rule | None:
    match [token.kind for token in core]:
        case ["course"]:
            codes = codes_named(core[0].text)
            # CS 374/ECE 374 is one course, but BIOL 101/102 may be a lecture with its lab.
            notes.guessed |= len({code.split()[0] for code in codes}) < len(codes)
            return any_of(codes)
        case ["group"]:
            return core[0].rule if codes_named(core[0].text) else None
        case ["course" | "group", "group"] if _OTHER_NAME.match(core[1].text) and core[1].rule:
            first = _courses(core[:1], notes)
            others = core[1].rule
            if not re.match(r"(?i)\W*or\b", core[1].text):
                others = any_of(codes_named(core[1].text) or [others])
            return first and any_of([first, others])
        case [*words, "group"] if set(words) == {"word"}:
            # "Calculus (MATH 220 or MATH 221)"
            if _NO_TOPIC.search(text_of(core[:-1])) or _EXAMPLES.search(text_of(core)):
                return None
            if _OTHER_NAME.match(core[-1].text):
                return None
            return _courses(core[-1:], notes)
    return None
