"""A rule is JSON, so that it is stored and served as it is.

"CS 125"                        the course, in an earlier term
{"concurrent": "CS 225"}        the course, in an earlier term or the same one
{"all": [rule, …]}
{"any": [rule, …]}
{"at_least": 2, "of": [rule, …]}
{"check": "consent of instructor"}   only a person can tell whether it is met
{"advice": "CS 173 is recommended"}  never stands in the way
"""

from collections.abc import Iterable, Iterator
from typing import Any

from courses.catalogue.prerequisites.mentions import codes_named

Rule = str | dict[str, Any]

# Of prose that is read, in characters, and of groups inside groups.
MAX_TEXT = 4000
MAX_DEPTH = 10


def parts_of(rule: Rule) -> list[Rule]:
    """The rules that a group joins. Nothing else has any."""
    return [] if isinstance(rule, str) else rule.get("all") or rule.get("any") or rule.get("of", [])


def needed_of(group: dict[str, Any]) -> int:
    """How many of its parts a group asks for."""
    return len(group["all"]) if "all" in group else group.get("at_least", 1)


def all_of(parts: Iterable[Rule]) -> Rule:
    return _joined("all", parts)


def any_of(parts: Iterable[Rule]) -> Rule:
    return _joined("any", parts)


def at_least(count: int, parts: list[Rule]) -> Rule:
    if count == 1:
        return any_of(parts)
    return all_of(parts) if count == len(parts) else {"at_least": count, "of": parts}


def with_parts(group: dict[str, Any], parts: list[Rule]) -> Rule:
    return all_of(parts) if "all" in group else at_least(needed_of(group), parts)


def concurrently(rule: Rule) -> Rule:
    """The same rule, with each course allowed in the same term."""
    if isinstance(rule, str):
        return {"concurrent": rule}
    return with_parts(rule, [*map(concurrently, parts_of(rule))]) if parts_of(rule) else rule


def depth_of(rule: Rule) -> int:
    return max((1 + depth_of(part) for part in parts_of(rule)), default=0)


def leaves_of(rule: Rule | None) -> Iterator[Rule]:
    if rule and not parts_of(rule):
        yield rule
    elif rule:
        for part in parts_of(rule):
            yield from leaves_of(part)


def codes_in(rule: Rule | None, advised: bool = True) -> list[str]:
    """Each code once, in the order written, with those that checks and advice name."""
    codes: list[str] = []
    for leaf in leaves_of(rule):
        if isinstance(leaf, str):
            codes.append(leaf)
        elif "concurrent" in leaf:
            codes.append(leaf["concurrent"])
        elif "check" in leaf:
            codes += codes_named(leaf["check"])
        elif advised:
            codes += codes_named(leaf["advice"])
    return list(dict.fromkeys(codes))


def _joined(kind: str, parts: Iterable[Rule]) -> Rule:
    """Without a group inside one of its own kind, a part said twice, or a group of one."""
    flat: dict[str, Rule] = {}
    for part in parts:
        for each in part[kind] if isinstance(part, dict) and kind in part else [part]:
            flat.setdefault(repr(each), each)
    members = list(flat.values())
    return members[0] if len(members) == 1 else {kind: members}
