"""Rules as staff write them: `(CS 125 or "consent of instructor") and CS 225 concurrently`."""

import re
from functools import cache
from typing import TYPE_CHECKING, Any

from django.utils.translation import gettext as _

from courses.catalogue import codes
from courses.catalogue.prerequisites import prose
from courses.catalogue.prerequisites.mentions import DOTTED
from courses.catalogue.prerequisites.rules import (
    MAX_DEPTH,
    Rule,
    all_of,
    any_of,
    at_least,
    concurrently,
    depth_of,
    parts_of,
)
from recommender.errors import Refused

if TYPE_CHECKING:
    from lark import Lark, Tree

MAX_WRITTEN = 20_000
# There is no precedence to remember: "and" and "or" do not mix without brackets.
_GRAMMAR = r"""
?start: any | _need | _need (_AND _need)+ -> all
_need: part | advice
?group: any | part | part (_AND part)+ -> all
any: part (_OR part)+
?part: _courses | check | _courses _CONCURRENTLY -> concurrent
_courses: code | "(" group ")" | some
some: COUNT "(" group ("," group)* ")"
code: CODE
check: QUOTED
advice: _ADVICE QUOTED

_AND.2: /and\b/i
_OR.2: /or\b/i
_CONCURRENTLY.2: /concurrently\b/i
_ADVICE.2: /advice\b/i
COUNT.2: /\d{1,3} of\b/i
CODE: /(?!and |or )[A-Za-z&]{1,12}(?:(?: (?!AND |OR )[A-Z&]{1,12}){0,2} [A-Z]?|-?)/ NUMBER
    | /\d\d-\d{3}\b/
    | /<dotted>\b/
NUMBER: /\d{1,5}(?:\.\d{1,3})?[A-Za-z]{0,3}\b/
QUOTED: /"(?:[^"\\]|\\.)*"/ | /“[^”]*”/
%ignore /\s+/
""".replace("<dotted>", DOTTED)


def to_text(rule: Rule | None) -> str:
    """`parse` reads it back as the same rule."""
    if rule is None or isinstance(rule, str):
        return rule or ""
    if "concurrent" in rule:
        return f"{rule['concurrent']} concurrently"
    if "check" in rule:
        return _quoted(rule["check"])
    if "advice" in rule:
        return f"advice {_quoted(rule['advice'])}"
    if "at_least" in rule:
        return f"{rule['at_least']} of ({', '.join(map(to_text, rule['of']))})"
    return (" and " if "all" in rule else " or ").join(map(_bracketed, parts_of(rule)))


def parse(text: str, *, strict: bool = False) -> Rule | None:
    """Reads what `to_text` writes, or else a catalogue's prose.

    With `strict`, it raises `Refused` where it would have had to guess.
    """
    try:
        return _exactly(text) if text.strip() else None
    except Refused:
        reading = prose.read(text)
        if strict and (not reading.understood or re.search(r'["“”]|\b(?:and|or)\W*$', text)):
            raise
        return reading.rule


def _bracketed(rule: Rule) -> str:
    loose = isinstance(rule, dict) and ("all" in rule or "any" in rule)
    return f"({to_text(rule)})" if loose else to_text(rule)


def _exactly(text: str) -> Rule:
    from lark import UnexpectedInput

    if len(text) > MAX_WRITTEN:
        raise Refused(_("A rule can have at most %(most)d characters.") % {"most": MAX_WRITTEN})
    try:
        rule = _rule(_parser().parse(text), 0)
    except UnexpectedInput as error:
        ended = getattr(getattr(error, "token", None), "type", "") == "$END"
        rest = " ".join(text[error.pos_in_stream :].split())[:30]
        problem = _("The rule ends too soon.") if ended else _("“%(rest)s” cannot be read here.")
        how = _(
            "Join course codes with “and” or “or”, use brackets where you mix the two, and put a "
            "condition to check by hand in double quotes."
        )
        raise Refused(f"{problem % {'rest': rest}} {how}") from None
    if depth_of(rule) > MAX_DEPTH:
        raise _too_deep()
    return rule


def _rule(tree: "Tree[Any]", depth: int) -> Rule:
    if depth > 2 * MAX_DEPTH + 2:
        raise _too_deep()
    first = tree.children[0]
    if tree.data == "code":
        return codes.parse(str(first), trusted=True).text
    if tree.data in ("check", "advice"):
        return {str(tree.data): _unquoted(str(first))}
    parts = [_rule(child, depth + 1) for child in tree.children if not isinstance(child, str)]
    if tree.data == "concurrent":
        return concurrently(parts[0])
    if tree.data == "some":
        count = int(str(first).split()[0])
        if not 0 < count <= len(parts):
            problem = _("“%(count)d of” needs a number from 1 to %(most)d, the length of its list.")
            raise Refused(problem % {"count": count, "most": len(parts)})
        return at_least(count, parts)
    return all_of(parts) if tree.data == "all" else any_of(parts)


def _quoted(words: str) -> str:
    return '"' + re.sub(r'["\\]', r"\\\g<0>", words) + '"'


def _unquoted(quoted: str) -> str:
    words = re.sub(r'\\(["\\])', r"\1", re.sub(r"[\x00-\x20]+", " ", quoted[1:-1])).strip()
    if not words:
        raise Refused(_("Write a condition between the quotes, or remove them."))
    return words


def _too_deep() -> Refused:
    return Refused(_("Brackets can be at most %(most)d deep.") % {"most": MAX_DEPTH})


@cache
def _parser() -> "Lark":
    """Built at first use, to keep start-up light."""
    from lark import Lark

    return Lark(_GRAMMAR, parser="lalr")
