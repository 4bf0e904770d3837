"""Reads a catalogue's words on prerequisites. What it cannot read is checked by hand."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from courses.catalogue.prerequisites.items import Notes, items_of
from courses.catalogue.prerequisites.mentions import codes_named, spelled_out
from courses.catalogue.prerequisites.phrases import (
    CONDITION,
    EQUIVALENT,
    EXCLUDES,
    Token,
    pattern,
    text_of,
    tokens_of,
)
from courses.catalogue.prerequisites.precedence import grouped
from courses.catalogue.prerequisites.rules import (
    MAX_DEPTH,
    MAX_TEXT,
    Rule,
    all_of,
    any_of,
    codes_in,
    concurrently,
    depth_of,
    leaves_of,
    parts_of,
    with_parts,
)
from courses.catalogue.prerequisites.sentences import (
    cleaned,
    labelled,
    sentences_of,
    without_advice,
)

MAX_JOINS = 100
_NOTHING = pattern(r"\W*(?:none|n/?a|no pre-?requisites?)?(?: (?:are |is )?required)?\W*")
# Catalogues put these after the prerequisites, but they are none.
_OTHER_FACT = pattern(
    r"same as |cross.?listed|may (?:not )?be repeated|approved for |attributes "
    r"|no (?:graduate|professional) credit|(?:\d+ (?:to|or) )?\d+ (?:under)?graduate hours$"
)
_FOOTNOTE = pattern(r"(?<!\d)(?<!\d )\(?\* ?[a-z ]{0,60}(?:concurrently|simultaneously)\.?\)?")
_RELAXED = pattern(r"(?:[.;,] |\()(<code>) (?:may|can) be taken concurrently(?:\)|(?=[.;]|$))")


class Reading(NamedTuple):
    rule: Rule | None
    # Every course has its place, no grouping is a guess, and every check is of a known sort.
    understood: bool


def read(text: str, subjects: Collection[str] = (), own_subject: str = "") -> Reading:
    text = spelled_out(cleaned(text), subjects, own_subject)
    notes = Notes()
    try:
        rule = _text(text, notes)
    except _Unreadable:
        return Reading({"check": text}, False)
    checks = [
        leaf["check"] for leaf in leaves_of(rule) if isinstance(leaf, dict) and "check" in leaf
    ]
    known = all(CONDITION.search(check) and not codes_named(check) for check in checks)
    if rule and (alike := [c for c in checks if EQUIVALENT.match(c) and checks.count(c) > 1]):
        rule = _told_apart(rule, alike)
    return Reading(rule, known and not notes.guessed)


class _Unreadable(Exception):
    """Too long or too deep to be anyone's prerequisites."""


def _text(text: str, notes: Notes) -> Rule | None:
    if len(text) > MAX_TEXT:
        raise _Unreadable
    needs: list[Rule] = []
    advice: list[str] = []
    sentences = sentences_of(_with_late_permissions(text))
    for sentence in sentences:
        if _OTHER_FACT.match(sentence) or (EXCLUDES.search(sentence[:60]) and ";" not in sentence):
            continue
        grades, named = len(notes.grades), set(codes_in({"all": needs} if needs else None))
        for rule, instead in _sentence(sentence, advice, notes):
            # "A or B. A with a grade of C or better" does not do away with B.
            if len(notes.grades) > grades and isinstance(rule, str) and rule in named:
                continue
            needs = [any_of([all_of(needs), rule])] if instead and needs else [*needs, rule]
            if depth_of(needs[-1]) >= MAX_DEPTH:
                raise _Unreadable
    # A rule holds no grades, and the lowest one only says that the course must be passed.
    needs += [{"check": f"minimum grade of {grade}"} for grade in notes.grades if grade[0] != "D"]
    needs += [{"advice": words} for each in advice if (words := each.strip(" ,;."))]
    kept = {code for need in needs for code in codes_in(need)}
    needs += [{"advice": each} for each in sentences if not kept.issuperset(codes_named(each))]
    return all_of(needs) if needs else None


def _sentence(sentence: str, advice: list[str], notes: Notes) -> Iterator[tuple[Rule, bool]]:
    """Each requirement, and whether it stands in for those before it."""
    instead = False
    for label, stretch in labelled(sentence):
        if label == "advice":
            advice.append(stretch)
            continue
        required, advised, guessed = without_advice(stretch)
        advice += advised
        notes.guessed |= guessed
        if not _NOTHING.fullmatch(required) and (rule := _requirement(required, notes)):
            notes.guessed |= label == "heading" and any(isinstance(x, str) for x in leaves_of(rule))
            instead |= bool(re.match(r"(?i)\W*or\b", required))
            yield concurrently(rule) if label == "alongside" else rule, instead
        instead = bool(re.search(r"(?i)\bor\W*$", required))


def _requirement(text: str, notes: Notes) -> Rule | None:
    """Reads brackets from the inside out, and forgives those that are not paired."""
    if re.search(r"(?i)of the following[^,;]*;", text):
        text = text.replace(";", ",")
    tokens = list(tokens_of(text))
    if sum(token.kind == "join" for token in tokens) > MAX_JOINS:
        raise _Unreadable
    levels: list[list[Token]] = [[]]
    for token in tokens:
        if token.kind == "open":
            levels.append([token])
            if len(levels) > MAX_DEPTH:
                raise _Unreadable
        elif token.kind != "close":
            levels[-1].append(token)
        elif len(levels) > 1:
            _close(levels, token, notes)
        else:
            notes.guessed = True
    while len(levels) > 1:
        notes.guessed = True
        _close(levels, Token("close", ""), notes)
    return _list(levels[0], notes)


def _close(levels: list[list[Token]], closing: Token, notes: Notes) -> None:
    opening, *inner = levels.pop()
    outer = levels[-1]
    written = "".join(token.text for token in (opening, *inner, closing))
    if len(inner) == 1 and inner[0].kind in ("meanwhile", "grade", "filler"):
        outer.append(Token(inner[0].kind, written))
        return
    if outer and outer[-1].kind == "count" and codes_named(text_of(inner)):
        inner.insert(0, outer.pop())
        written = inner[0].text + written
    outer.append(Token("group", written, _list(inner, notes)))


def _list(tokens: list[Token], notes: Notes) -> Rule | None:
    items = items_of(tokens, notes)
    return grouped(items, notes) if items else None


def _with_late_permissions(text: str) -> str:
    """In "A and B. B may be taken concurrently", the second sentence only changes the first."""
    if footnote := _FOOTNOTE.search(text):
        text = (
            re.sub(r" ?\*", " concurrently", text[: footnote.start()].rstrip(" ("))
            + text[footnote.end() :]
        )
    if "be taken concurrently" in text:
        for found in reversed([*_RELAXED.finditer(text)]):
            earlier = [*re.finditer(rf"\b{re.escape(found[1])}\b", text[: found.start()])]
            if earlier and text.startswith(found[0], found.start()):
                at = earlier[-1].end()
                text = f"{text[:at]} concurrently{text[at : found.start()]}{text[found.end() :]}"
    return text


def _told_apart(rule: Rule, equivalents: list[str]) -> Rule:
    """Checks are settled by their words, so one course's equivalent must not pass for another's."""
    if isinstance(rule, str) or not parts_of(rule):
        return rule
    courses = ", ".join(codes_in(rule))
    parts = [
        {"check": f"{part['check']} to {courses}"}
        if courses and isinstance(part, dict) and part.get("check") in equivalents
        else _told_apart(part, equivalents)
        for part in parts_of(rule)
    ]
    return with_parts(rule, parts)
