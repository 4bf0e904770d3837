"""Groups a list's items as a registrar means them. Prose has no fixed precedence.

From tightest to loosest: "one of" and "concurrent enrollment in", "or", "and", a conjunction after
a comma, a closing "or consent of instructor", and semicolons.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from courses.catalogue.prerequisites.items import Item, Notes
from courses.catalogue.prerequisites.phrases import EQUIVALENT, STANDING, WAIVER, text_of
from courses.catalogue.prerequisites.rules import Rule, all_of, any_of, at_least, concurrently

T = TypeVar("T")


def grouped(items: list[Item], notes: Notes) -> Rule:
    clauses = _runs(items, lambda item: item.joiner.startswith(";"))
    joiners = [clause[0].joiner for clause in clauses[1:]]
    rules = [_clause(clause, notes) for clause in clauses]
    # "A; B; or C" offers three ways, but "A; B; or consent" two.
    if set(joiners[:-1]) == {";"} and joiners[-1] == ";or" and clauses[-1][0].courses:
        notes.guessed = True
        return any_of(rules)
    return _folded(rules, joiners)


def _clause(items: list[Item], notes: Notes) -> Rule:
    items, waivers = list(items), list[Item]()
    while len(items) > 1 and _waives_all(items[-2], items[-1]):
        waivers.insert(0, items.pop())
    items = _with_scopes(items, notes)
    joiners, last = {item.joiner for item in items[1:]}, items[-1]
    if waivers and waivers[0].joiner == ",or" and last.joiner == ",":
        # "A, B, or consent" reads as three ways, though some who write it mean two.
        notes.guessed = True
        if joiners <= ({","} if last.courses else {",", "or"}) and not last.says(STANDING):
            return any_of(item.rule for item in items + waivers)
    return any_of([_list(items, notes), *(waiver.rule for waiver in waivers)])


def _waives_all(before: Item, item: Item) -> bool:
    if item.joiner not in ("or", ",or"):
        return False
    if item.says(EQUIVALENT):
        return item.joiner == ",or" or text_of(item.tokens).endswith("equivalents")
    return item.says(WAIVER) or (item.says(STANDING) and bool(before.courses))


def _with_scopes(items: list[Item], notes: Notes) -> list[Item]:
    """Makes one item of each list that a phrase opens."""
    for start in reversed(range(len(items))):
        first = items[start]
        if first.paired and [item.joiner for item in items[start + 1 : start + 2]] == ["and"]:
            first = replace(first, courses=all_of([first.rule, items[start + 1].rule]))
            items = [*items[:start], first, *items[start + 2 :]]
        if not (first.count or first.alongside):
            continue
        end = start + 1
        while end < len(items) and _in_scope(items[start:end], items[end]):
            end += 1
        rules = [item.rule for item in items[start:end]]
        if not first.count:
            rule = _list(items[start:end], notes)
        elif first.count <= len(rules):
            rule = at_least(first.count, rules)
        else:
            written = [token for item in items[start:end] for token in item.lead + item.tokens]
            rule = {"check": text_of(written[len(first.lead) :])}
        rule = concurrently(rule) if first.alongside else rule
        items = [*items[:start], replace(first, courses=rule, apart=True), *items[end:]]
    return items


def _in_scope(scope: list[Item], item: Item) -> bool:
    joiners = {each.joiner for each in scope[1:]}
    if item.apart:
        return False
    if not item.courses:
        return item.joiner == "or" or (item.joiner == ",or" and "," in joiners)
    if scope[0].count:
        # An "and" closes "one of A, B and C", but ends "one of A or B".
        if item.joiner.endswith("or"):
            return True
        return joiners <= {","} and (item.joiner == "," or bool(joiners) or scope[0].count > 1)
    return item.joiner != ",and" or "," in joiners


def _list(items: list[Item], notes: Notes) -> Rule:
    members = _runs(_without_bare_commas(items, notes), lambda item: item.joiner.startswith(","))
    joiners = [member[0].joiner for member in members[1:]]
    notes.guessed |= len(set(joiners)) > 1 and bool(members[-1][0].courses)
    return _folded([_chain(member, notes) for member in members], joiners)


def _without_bare_commas(items: list[Item], notes: Notes) -> list[Item]:
    """Each comma of a series means the conjunction that closes the series."""
    members = _runs(items, lambda item: item.joiner.startswith(","))
    series = _runs(members, lambda member: member[0].joiner != ",")
    result: list[Item] = []
    for run, following in zip(series, [*series[1:], None], strict=True):
        meaning = _comma(run, following[0] if following else None, notes) if run[1:] else ""
        for member in run:
            bare = member is not run[0]
            result += replace(member[0], joiner=meaning) if bare else member[0], *member[1:]
    return result


def _comma(run: list[list[Item]], closing: list[Item] | None, notes: Notes) -> str:
    last = run[-1]
    has_choices = any(item.joiner == "or" for member in run[:-1] for item in member[1:])
    if closing and closing[0].joiner == ",or":
        return ",or"
    if not (has_choices or closing) and _are_alternatives(run):
        notes.guessed = True
        return "or"
    if has_choices or len(last) == 1 or last[1].joiner != "or" or not last[1].courses:
        return ",and"
    # "CS 101, MATH 220 or MATH 221" asks for two courses, and "CS 101, CS 102 or CS 105" for one.
    earlier, left, right = (str(i.rule).split()[0] for i in (run[-2][-1], last[0], last[1]))
    notes.guessed |= bool(closing) or not earlier == left == right
    return ",and" if earlier != left == right or closing else "or"


def _are_alternatives(run: list[list[Item]]) -> bool:
    """Such as "CS 101, CS 102, CS 105 or equivalent". Had it meant all, it would say "and"."""
    subjects = {str(member[0].rule).split()[0] for member in run}
    closed = [item.joiner == "or" and item.says(EQUIVALENT) for item in run[-1][1:2]] == [True]
    return len(run) > 2 and len(subjects) == 1 and closed and all(m[0].courses for m in run)


def _chain(items: list[Item], notes: Notes) -> Rule:
    """Items with only "and" and "or" between them."""
    ways = _runs(items, lambda item: item.joiner == "or")
    needs = _runs(items, lambda item: item.joiner == "and")
    if len(ways) > 1 and len(needs) > 1:
        plain = all(item.says(EQUIVALENT) for item in items[1:] if item.joiner == "or")
        notes.guessed |= not (plain or all(need[0].apart for need in needs[1:]))
        # "A and B or C and D" offers two sequences.
        sequences = len({len(way) for way in ways}) == 1 and all(item.courses for item in items)
        # So does "A and B or a year of calculus".
        instead = len(ways) == 2 and len(ways[1]) == 1 and not items[-1].courses
        if not plain and (sequences or (instead and items[-2].courses)):
            return any_of(all_of(item.rule for item in way) for way in ways)
    return all_of(any_of(item.rule for item in need) for need in needs)


def _folded(rules: list[Rule], joiners: list[str]) -> Rule:
    """Each joiner applies to everything before it."""
    rule = rules[0]
    for joiner, part in zip(joiners, rules[1:], strict=True):
        rule = (any_of if joiner.endswith("or") else all_of)([rule, part])
    return rule


def _runs(things: list[T], starts: Callable[[T], bool]) -> list[list[T]]:
    runs = [[things[0]]]
    for thing in things[1:]:
        if starts(thing):
            runs.append([])
        runs[-1].append(thing)
    return runs
