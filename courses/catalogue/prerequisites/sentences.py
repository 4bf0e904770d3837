"""Cuts a text into sentences, and sets apart what is only advice."""

import html
import re
from collections.abc import Iterator

from courses.catalogue.prerequisites.mentions import codes_named
from courses.catalogue.prerequisites.phrases import (
    ADVISED,
    COREQUISITE,
    EITHER_REQUISITE,
    PREREQUISITE,
    pattern,
)

# Some catalogues head every text with this, whichever of the two it holds.
_HEADING = r"prerequisites ?/ ?corequisites"
LABEL = pattern(
    rf"\b(?:(?P<heading>{_HEADING})"
    rf"|(?P<advice>(?:strongly |highly )?{ADVISED}"
    rf"(?:,? but not required| {PREREQUISITE}| {COREQUISITE}| \w+)?)"
    rf"|(?P<alongside>{EITHER_REQUISITE}|{COREQUISITE}|concurrent {PREREQUISITE})"
    rf"|(?P<before>(?:(?:required|enforced) )?{PREREQUISITE}|(?<![a-z] )required))"
    r"(?: ?:| [–-] |(?= \(*<code>))"
)
_END = re.compile(
    r"\.(?<!\b(?:e\.g|i\.e|[A-Z]\.[A-Z]|[Mm]in)\.)(?<!\b(?:Ph\.D|[Dd]ept)\.)(?<!\bDr\.)"
    r"(?: (?![a-z])| (?=or )|$|(?<!\b[A-Z]\.)(?=[A-Z][a-z]{2}))"
)
_ADVICE = pattern(rf"\b(?:{ADVISED}|recommends?|not required|^priority|^preference|a plus)\b")
_ASIDE = pattern(rf" ?\([^()]{{0,200}}\b{ADVISED}\b[^()]{{0,200}}\)")
_INSISTS = pattern(r"(?<!not )\b(?:required|must|consent|permission)\b")
_TURN = pattern(r"(?<=required),? (?:and|but|while) |,? (?:but|although|though|however,?|with) ")
_INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1b\u200b-\u200d\ufeff]")
_RUN_TOGETHER = re.compile(r"\d(?=(?:and|or) )")
_CLAUSE = re.compile(r"(?:\([^()]*\)|[^;])+")


def cleaned(text: str) -> str:
    """Without entities, tags of layout, or characters that do not show."""
    text = re.sub(r"(?i)</?(?:a|b|i|p|br|em|span|strong)\b[^<>]{0,300}>", " ", html.unescape(text))
    return " ".join(_RUN_TOGETHER.sub(r"\g<0> ", _INVISIBLE.sub("", text)).split())


def sentences_of(text: str) -> list[str]:
    return [sentence for each in _END.split(text) if (sentence := each.strip(" ."))]


def labelled(sentence: str) -> Iterator[tuple[str, str]]:
    """Each stretch, after the name of the group of `LABEL` that heads it."""
    label, done = "", 0
    for found in LABEL.finditer(sentence):
        yield label, sentence[done : found.start()]
        label = found.lastgroup or ""
        done = found.start() if label == "advice" else found.end()
    yield label, sentence[done:]


def without_advice(text: str) -> tuple[str, list[str], bool]:
    """What is required, what is advised, and whether the line between them is a guess."""
    if not _ADVICE.search(text):
        return text, [], False
    advice = [aside.strip(" ()") for aside in _ASIDE.findall(text)]
    advice = [aside for aside in advice if " " in aside]
    required, guessed = list[str](), False
    for clause in _CLAUSE.findall(_ASIDE.sub("", text)):
        if not (advised := _ADVICE.search(clause)):
            required.append(clause)
            continue
        head = clause[: advised.start()]
        turns = [*_TURN.finditer(head)] or [*re.finditer(r", (?!and |or )", head)]
        turn = turns[-1] if turns and head[turns[-1].end() :].strip() else None
        if turn and turn[0] == ", " and re.search(r" (?:and|or) ", head[turn.end() :]):
            turn = None
        if turn:
            guessed |= turn[0] == ", "
            required.append(clause[: turn.start()])
            advice.append(clause[turn.end() :])
        elif _INSISTS.search(clause):
            guessed = True
            required.append(clause)
        elif required and head.endswith(" are ") and len(codes_named(head)) == 1:
            # "A; B are recommended"
            guessed = True
            advice.append(f"{required.pop()};{clause}")
        else:
            advice.append(clause)
    return ";".join(required), advice, guessed
