"""What a catalogue entry says about other courses, and about taking this one again."""

import re
from collections.abc import Collection
from typing import NamedTuple

from courses.catalogue.codes import Code, key_of
from courses.catalogue.prerequisites import prose
from courses.catalogue.prerequisites.mentions import (
    CODE,
    codes_named,
    spelled_out,
    with_dotted_codes,
)
from courses.catalogue.prerequisites.phrases import COUNTS, EXCLUDES, pattern
from courses.catalogue.prerequisites.rules import MAX_TEXT, Rule
from courses.catalogue.prerequisites.sentences import LABEL, cleaned, sentences_of

# These merge courses, so the sentence may hold nothing but codes.
_SAME = pattern(
    r"(?:(?:^\(?|[?:)] )(?:(?:this course is |also )?cross.?listed(?: as| with)?|same as"
    r"|also (?:listed|offered) as)| (?-i:Same as)):? "
    r"((?:<code>|[A-Z]{2,6},|[ ,/&]|and|or){1,60}+)\)?$"
)
_SEE = pattern(r"see (<code>)")
_ONLY_SOME = pattern(r"\b(?:more than|maximum|unless|same (?:topic|project))\b")
_CLAUSE_END = re.compile(r"(?<!following)(?<!following courses);")
_SIDES = pattern(r"\b(?:and|if|after)\b")
_REPEATS = pattern(r"\b(?:(?:may|can) be (?:repeated|taken more than once)|repeatable)\b")
_NEVER = pattern(
    r"\b(?:not|non)[ -]repeatable|repeatable(?: for credit)?: no|(?:improve|replace) \w* ?grade"
)
_LIMIT = pattern(
    r"(?<![\d.])(\d{1,3}(?:\.\d)?|<words>) "
    r"(?:(?:total|semester|credit|undergraduate|graduate) ){0,2}"
    r"(?:hours|credits|units)\b".replace("<words>", "|".join(COUNTS))
)
_PER_TERM = pattern(r"(?:same|one|single|per|each|a) (?:term|semester|quarter)")
_ACROSS_TERMS = pattern(r"separate|subsequent|different|total")
# A first look, since most sentences are about none of this.
# A corequisite that has no label.
_TOGETHER = re.compile(
    r"^(?:Must be taken (?:concurrently |together )?|Requires concurrent \w+ "
    r"|(?:Credit or c|C)oncurrent \w+ (?=.* is required$))(?:with|in) "
    r"(?P<courses>[A-Z][A-Z/&]+[ -]?\d.*?)(?: is required)?$"
)
_CUES = re.compile(
    r"same as|listed|offered as|see |credit|exclusive|requisite|not open|repeat|once"
)


class Entry(NamedTuple):
    prerequisite_text: str
    rule: Rule | None
    understood: bool
    exclusions: list[str]
    same_as: list[str]
    see: str | None
    repeatable: bool
    repeat_limit: float | None


def read_entry(
    code: Code, description: str, prerequisites: str, subjects: Collection[str]
) -> Entry:
    """`prerequisites` is a column of its own, if the file has one. `subjects` are in upper case."""
    description, prerequisites = cleaned(description), cleaned(prerequisites)
    text = _without_label(prerequisites or _prerequisites_in(description))
    together = [s for s in sentences_of(description) if _TOGETHER.match(s) and s not in text]
    labelled = [_TOGETHER.sub(r"Corequisite: \g<courses>", each) for each in together]
    whole = with_dotted_codes(_in_turn(text, labelled), code.text)
    reading = prose.read(whole, subjects, code.subject)
    text = _in_turn(text, together)
    same_as, exclusions = list[str](), list[str]()
    see, repeats = None, list[str]()
    for written in sentences_of(description) + sentences_of(prerequisites):
        if len(written) > MAX_TEXT:
            continue
        if not _CUES.search(written.lower()):
            continue
        if _REPEATS.search(written) and not _NEVER.search(written):
            repeats.append(written)
        # A full stop is often missing before the label.
        sentence = with_dotted_codes(LABEL.split(written)[0].strip(), code.text)
        sentence = spelled_out(sentence, subjects)
        if same := _SAME.search(sentence):
            same_as += codes_named(same[1])
        elif (seen := _SEE.fullmatch(sentence)) and (same_as or written == description.rstrip(".")):
            see = next(iter(_others(codes_named(seen[1]), code)), None)
        else:
            exclusions += [c for part in _CLAUSE_END.split(sentence) for c in _excluded(part, code)]
    return Entry(
        text,
        *reading,
        _others(exclusions, code),
        _others(same_as, code),
        see,
        bool(repeats),
        _repeat_limit(repeats[0]) if repeats else None,
    )


def _in_turn(text: str, sentences: list[str]) -> str:
    return ". ".join(filter(None, [text.rstrip("."), *sentences])) + "." if sentences else text


def _prerequisites_in(description: str) -> str:
    if "q" not in description.lower():
        return ""
    labels = (
        found for found in LABEL.finditer(description) if re.search("(?i)(pre|co).{0,3}q", found[0])
    )
    # Without a colon, the word is a label only at the start of a sentence.
    label = next((found for found in labels if ":" in found[0] or found[0][0].isupper()), None)
    return description[label.start() :] if label else ""


def _without_label(text: str) -> str:
    """Other labels stay, because they change what the words mean."""
    label = LABEL.match(text)
    return text[label.end() :].strip() if label and label.lastgroup == "before" else text


def _excluded(clause: str, code: Code) -> list[str]:
    """In "not for both A and either B or C", A excludes B and C, and each of those only A."""
    if not EXCLUDES.search(clause) or _ONLY_SOME.search(clause):
        return []
    named = codes_named(clause)
    first = re.search(CODE, clause)
    if not first or "this course" in clause.lower() or "only one" in clause.lower():
        return named
    cut = _SIDES.search(clause, first.end())
    sides = (clause[: cut.start()], clause[cut.end() :]) if cut else (clause, "")
    left, right = map(codes_named, sides)
    if _others(named, code) == named:
        # "Not for both B and C" is about two other courses, unless one is this one's other code.
        return [] if "both" in clause.lower() and right else named
    if not right or "," in sides[0][first.end() :]:
        return named
    return right if _others(left, code) != left else left


def _others(codes: list[str], own: Code) -> list[str]:
    return [code for code in dict.fromkeys(codes) if key_of(code) != own.key]


def _repeat_limit(sentence: str) -> float | None:
    """The most credits in all. Of two limits, for undergraduates and graduates, the first."""
    limits = [*_LIMIT.finditer(sentence)]
    amounts = [float(COUNTS.get(limit[1].lower()) or limit[1]) for limit in limits]
    if not amounts:
        return None
    if not _PER_TERM.search(sentence):
        return amounts[0]
    if len(amounts) == 1:
        return amounts[0] if _ACROSS_TERMS.search(sentence) else None
    undergraduate = [a for a, m in zip(amounts, limits, strict=True) if " graduate" not in m[0]]
    return max(undergraduate or amounts)
