"""Which term each of the chosen courses goes in."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import accumulate
from math import inf

from courses.planning.checking import Offered, offered
from courses.planning.completion import merits
from courses.planning.completion.ordering import discourage, into_terms, terms_in
from courses.planning.completion.problem import Problem, Sitting
from courses.planning.completion.routes import Before, courses_in, steps_of
from courses.planning.programs.linear import Model

# A summer takes this share of a full term's load.
_SUMMER = 0.4
# A full load, in ordinary courses.
_FULL_LOAD = 5.4
# Courses of one subject in a term: with ease, and at a stretch.
_OF_A_SUBJECT, _MOST_ALIKE = 3, 4
_GAP = 0.04


class Timetable:
    """Even terms without gaps, with foundations early and advanced courses late."""

    def __init__(self, problem: Problem, sittings: Sequence[Sitting]) -> None:
        self.problem, self.sittings, self.model = problem, sittings, Model()
        draft, usual = problem.draft, problem.lists.usual
        taken = [self.model.variable(least=1) for _each in sittings]
        self.places = into_terms(self.model, problem, sittings, taken)
        self.shares = [_SUMMER if term.season == "summer" else 1 for term in draft.terms]
        # A course of unknown size still takes time.
        self.sizes = [
            usual if problem.facts[each.course].least_credits is None else each.credits
            for each in sittings
        ]
        load = min(0.9 * draft.max_credits, _FULL_LOAD * usual)
        self.span = self._span(load)
        a_year = max(len({term.season for term in draft.terms} - {"summer"}), 2)
        begun = sum(piece.credits for piece in problem.earned) / load
        # The year of study at the start of each term, from 1.
        self.years = [1 + terms / a_year for terms in accumulate(self.shares, initial=begun)]
        urgency = self._urgency()
        for each, its in zip(sittings, self.places, strict=True):
            costs = {at: urgency[each.course] * at + self._misfit(each, at) for at in its}
            for at, there in its.items():
                self.model.costs[there] = costs[at] - min(costs.values())
        self._balance(load)
        self._mix()

    def solve(self, seconds: float) -> tuple[list[int] | None, bool]:
        """Each sitting's term, and whether the search was finished."""
        values, proven = self.model.solve(seconds, _GAP)
        if values is None:
            return None, proven
        return terms_in(self.places, values), proven

    def _span(self, load: float) -> int:
        """How many terms the courses should take, given how long some wait for prerequisites."""
        ranks = [term.rank for term in self.problem.draft.terms]
        last = max((ranks.index(s.placement.term) for s in self.sittings if s.placement), default=0)
        for start in {each.window[0] for each in self.sittings}:
            pairs = zip(self.sittings, self.sizes, strict=True)
            later = [(each.course, size) for each, size in pairs if each.window[0] >= start]
            subjects = Counter(self.problem.lists.merits[pk].subject or pk for pk, _size in later)
            # In full terms.
            work = max(
                sum(size for _pk, size in later) / load, max(subjects.values()) / _MOST_ALIKE
            )
            last = max(last, start + bisect_left(list(accumulate(self.shares[start:])), work))
        return min(last + 1, len(ranks))

    def _urgency(self) -> dict[int, float]:
        """The cost of putting each course off by a term."""
        lists, routes = self.problem.lists, self.problem.routes
        courses = {each.course: each.credits for each in self.sittings}
        opens = Counter(pk for course in courses for pk in set(courses_in(routes.to[course])))
        found = {}
        for pk in courses:
            lower = max(merits.GRADUATE - (lists.merits[pk].year or 2), 1)
            found[pk] = lower * (0.5 if pk in lists.core or opens[pk] else 0.1) + min(opens[pk], 3)
        for pk, credits in courses.items():
            for step in steps_of(routes.to[pk]):
                # A small course with a corequisite is its laboratory, and goes with it.
                beside = isinstance(step, Before) and not step.lead and step.course in courses
                if beside and credits < lists.usual / 2:
                    found[pk] += 3
        return found

    def _misfit(self, sitting: Sitting, at: int) -> float:
        problem, term = self.problem, self.problem.draft.terms[at]
        facts, route = problem.facts[sitting.course], problem.routes.to[sitting.course]
        words = [facts.title, *(step for step in steps_of(route) if isinstance(step, str))]
        level = min(problem.lists.merits[facts.id].year or 0, 4)
        # Within the span, so that nothing waits through empty terms.
        year, last = self.years[at], self.years[self.span - 1]
        return (
            200 * (sitting.placement is not None and sitting.placement.term != term.rank)
            + 50 * max(at + 1 - self.span, 0)
            + 30 * max(min(max(map(merits.year_named, words)), last) - year, 0)
            + 8 * max(min(level - 0.5, last) - year, 0)
            + 5 * (offered(facts, term) == Offered.UNKNOWN)
        )

    def _balance(self, full: float) -> None:
        step = self.problem.lists.usual / 3
        for at, share in enumerate(self.shares[: self.span]):
            even = sum(self.sizes) * share / sum(self.shares[: self.span])
            pairs = zip(self.places, self.sizes, strict=True)
            load = {its[at]: size for its, size in pairs if at in its}
            off = self.model.variable(4 / step, most=inf, whole=False)
            # A few courses are better taken soon than spread evenly.
            leeway = step if even > full * share / 2 else full / 2
            self.model.require(load | {off: -1}, most=even + leeway)
            self.model.require(load | {off: 1}, least=even - leeway)
            self._encourage(load, at, 40)

    def _mix(self) -> None:
        """Each term has something of the student's own field, and not too much of any."""
        lists, together = self.problem.lists, defaultdict(list)
        for each, its in zip(self.sittings, self.places, strict=True):
            for at, there in its.items():
                together[lists.merits[each.course].subject, at].append(there)
        for (subject, _at), some in together.items():
            if subject:
                discourage(self.model, some, _OF_A_SUBJECT, 4)
        for at in range(self.span):
            own = [there for subject in sorted(lists.fields) for there in together[subject, at]]
            self._encourage(own, at, 12)

    def _encourage(self, some: Iterable[int], at: int, cost: float) -> None:
        """A full term with none of these costs that much."""
        none = self.model.variable(cost * (self.shares[at] == 1), whole=False)
        self.model.require(dict.fromkeys([*some, none], 1), least=1)
