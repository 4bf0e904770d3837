"""The ways to each course that are left to a student, and how soon each can be taken."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from courses.catalogue.codes import key_of
from courses.catalogue.prerequisites import Rule, State, evaluate
from courses.catalogue.prerequisites.rules import needed_of, parts_of
from courses.planning.checking import Draft, Facts, Offered, offered
from courses.planning.completion.merits import is_waiver

# Later than any term. Terms are numbered from 0 here.
NEVER = 200


class Before(NamedTuple):
    code: str
    # None if the catalogue lacks it.
    course: int | None
    # Terms from it to the course that needs it: 0 for a corequisite.
    lead: int


class Group(NamedTuple):
    needed: int
    parts: tuple["Route", ...]


# Text is a condition to check by hand.
Route = Before | Group | str
FREE = Group(0, ())


def steps_of(route: Route) -> Iterator[Before | str]:
    if isinstance(route, Group):
        for part in route.parts:
            yield from steps_of(part)
    else:
        yield route


def courses_in(route: Route) -> list[int]:
    return [s.course for s in steps_of(route) if isinstance(s, Before) and s.course is not None]


class Routes:
    """Consent or “equivalent” is no way round a course that can be taken.

    It is left open where no other way leads to a course, where the student has fixed the course
    in a term, and after a `named` course that excludes the one that is asked for.
    """

    def __init__(self, draft: Draft, facts: Mapping[int, Facts], named: Collection[int]) -> None:
        self.draft, self.facts, self._named = draft, facts, named
        self.rivals = _rivals(facts)
        self.held = {each.course for each in draft.held}
        self._keys = {key for pk in self.held for key in facts[pk].keys}
        self.placed = {each.course for each in draft.placements}
        self._present = self.held | self.placed
        places = {term.rank: at for at, term in enumerate(draft.terms)}
        self.fixed = {each.course: places[each.term] for each in draft.placements if each.fixed}
        # The terms in which each could be taken, were it not for its prerequisites.
        self.open = {pk: self._open(course) for pk, course in facts.items()}
        self.to = {pk: self._route(course, pk in self.fixed) for pk, course in facts.items()}
        self.earliest = self._soonest()
        if stuck := [pk for pk in facts if self.earliest[pk] == NEVER and self.open[pk]]:
            self.to |= {pk: self._route(facts[pk], lenient=True) for pk in stuck}
            self.earliest = self._soonest()

    def window(self, course: int) -> list[int]:
        return [at for at in self.open[course] if at >= self.earliest[course]]

    def barred_by(self, course: int) -> list[int]:
        return [pk for pk in self.rivals[course] if pk in self._present]

    def ready(self, route: Route, earliest: Mapping[int, int] | None = None) -> int:
        """The first term by which a route can be completed."""
        earliest = self.earliest if earliest is None else earliest
        if isinstance(route, Before):
            return (
                NEVER if route.course is None else min(earliest[route.course] + route.lead, NEVER)
            )
        if isinstance(route, str) or not route.needed:
            return 0
        times = sorted(self.ready(part, earliest) for part in route.parts)
        return times[route.needed - 1] if route.needed <= len(times) else NEVER

    def _open(self, course: Facts) -> list[int]:
        if course.id in self.fixed and not course.repeatable:
            return [self.fixed[course.id]]
        if course.id not in self.placed and (
            self.barred_by(course.id) or course.credits > self.draft.max_credits
        ):
            return []
        terms = enumerate(self.draft.terms)
        return [at for at, term in terms if offered(course, term) != Offered.NO]

    def _soonest(self) -> dict[int, int]:
        """Raised from 0 until nothing changes, so that mutual corequisites share a term.

        It goes on past the plan's last term, to tell a long chain from one without an end.
        """
        earliest = dict.fromkeys(self.facts, 0)
        followers = defaultdict(list)
        for pk, route in self.to.items():
            for each in courses_in(route):
                followers[each].append(pk)
        waiting = set(self.facts)
        while waiting:
            again: set[int] = set()
            for pk in waiting:
                ready = self.ready(self.to[pk], earliest)
                beyond = max(ready, len(self.draft.terms)) if self.open[pk] else NEVER
                soonest = next((at for at in self.open[pk] if at >= ready), beyond)
                if soonest > earliest[pk]:
                    earliest[pk] = soonest
                    again.update(followers[pk])
            waiting = again
        return earliest

    def _route(self, course: Facts, lenient: bool) -> Route:
        left = evaluate(course.rule, self._keys, (), self.draft.settled.get(course.id, ()))
        if left.state is State.MET or left.missing is None or course.id in self.draft.waived:
            return FREE
        return self._read(left.missing, course, lenient)

    def _read(self, rule: Rule, course: Facts, lenient: bool) -> Route:
        if isinstance(rule, str) or "concurrent" in rule:
            code = rule if isinstance(rule, str) else rule["concurrent"]
            return Before(code, course.requires.get(key_of(code)), int(isinstance(rule, str)))
        if "check" in rule:
            return str(rule["check"])
        parts = [self._read(part, course, lenient) for part in parts_of(rule)]
        if not lenient and needed_of(rule) < len(parts):
            ways = self._honest(parts, course)
            parts = ways if len(ways) >= needed_of(rule) else parts
        return Group(needed_of(rule), tuple(parts))

    def _honest(self, ways: list[Route], course: Facts) -> list[Route]:
        """Those of a choice's ways that do not ask for a needless exception."""
        asked = [step for way in ways for step in steps_of(way) if isinstance(step, Before)]
        instead = {
            pk: Before(self.facts[pk].code, pk, step.lead)
            for step in asked
            for pk in (self.rivals[step.course] if step.course else ())
            if pk in self._named
        }
        if not asked or course.id in instead or not self.held.isdisjoint(instead):
            return ways
        after = Group(1, tuple(instead.values()))
        excused = [Group(2, (way, after)) for way in ways if instead and _is_way_round(way)]
        return [*(way for way in ways if not _is_way_round(way)), *excused]


def _is_way_round(route: Route) -> bool:
    steps = list(steps_of(route))
    conditions = [step for step in steps if isinstance(step, str)]
    return len(conditions) == len(steps) and any(map(is_waiver, conditions))


def _rivals(facts: Mapping[int, Facts]) -> dict[int, list[int]]:
    """The courses that each cannot earn credit beside, whichever entry says so."""
    with_key = {key: pk for pk, course in facts.items() for key in course.keys}
    found: dict[int, set[int]] = {pk: set() for pk in facts}
    for pk, course in facts.items():
        for other in {with_key[key] for key in course.exclusions if key in with_key} - {pk}:
            found[pk].add(other)
            found[other].add(pk)
    return {pk: sorted(others) for pk, others in found.items()}
