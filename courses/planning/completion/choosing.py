"""Which courses to take."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import partial

from courses.planning.completion.ordering import (
    Prerequisites,
    Sum,
    discourage,
    into_terms,
    terms_in,
)
from courses.planning.completion.problem import Problem, Sitting
from courses.planning.completion.routes import Before
from courses.planning.programs.encoding import encode
from courses.planning.programs.linear import Model

# For each elective in a subject after the first.
_SAMENESS = 4
_INTRODUCTIONS = 8


class Choice:
    """A model in which nothing is demanded yet: `demand` says what must be so.

    Unless it is `timed`, it leaves out which term each course goes in. That is many times faster,
    and what it rules out is impossible, but what it chooses may not fit.
    """

    def __init__(self, problem: Problem, timed: bool) -> None:
        self.problem, self.model = problem, Model()
        model, sittings = self.model, problem.sittings
        self.taken = [model.variable(each.cost) for each in sittings]
        self._turns: dict[int, dict[int, Sum]] = defaultdict(lambda: defaultdict(list))
        for each, variable in zip(sittings, self.taken, strict=True):
            self._turns[each.course][each.turn].append(variable)
        self.credits = {v: each.credits for each, v in zip(sittings, self.taken, strict=True)}
        # For each course, a variable that is 1 if it is taken at all.
        self.has = {course: self._once(course, turns) for course, turns in self._turns.items()}
        pieces = [*problem.earned, *map(problem.piece, sittings)]
        held = dict(enumerate(self.taken, len(problem.earned)))
        for course, at in problem.retakes.items():
            if course in self.has:
                # A retake counts in place of the first attempt.
                held[at] = model.variable()
                model.require({held[at]: 1, self.has[course]: 1}, most=1)
        self.met = encode(model, problem.outlines, pieces, held).met
        # The variables that break a limit: by how many credits, and by taking both of two courses.
        self.over = model.variable(most=0, whole=False)
        model.require(self.credits | {self.over: -1}, most=problem.capacity)
        self.both = {pair: self._exclude(*pair) for pair in self._rivals()}
        self._places: list[dict[int, int]] = []
        if timed:
            self._places = into_terms(model, problem, sittings, self.taken)
        else:
            prerequisites = Prerequisites(model, problem)
            for course, variable in self.has.items():
                prerequisites.require(course, [variable], partial(self._in_time, course))
        self._vary()

    def own(self) -> dict[int, int]:
        """The variables of what the student has placed or asked for, with their courses."""
        kept = zip(self.problem.sittings, self.taken, strict=True)
        placed = {variable: each.course for each, variable in kept if each.placement}
        return placed | {self.has[course]: course for course in self.problem.wanted}

    def demand(self, variables: Iterable[int]) -> None:
        for variable in variables:
            self.model.lower[variable] = 1

    def chosen(self, values: Sequence[float]) -> list[Sitting]:
        pairs = zip(self.problem.sittings, self.taken, strict=True)
        return [each for each, variable in pairs if values[variable] > 0.5]

    def terms(self, values: Sequence[float]) -> list[int] | None:
        """Those of the chosen sittings, if it is timed."""
        return terms_in(self._places, values) or None

    def _once(self, course: int, turns: dict[int, Sum]) -> int:
        every = [variable for turn in turns.values() for variable in turn]
        facts, has = self.problem.facts[course], every[0]
        if len(every) > 1:
            has = self.model.variable()
            self.model.require(dict.fromkeys(every, 1.0) | {has: -1}, least=0)
            for turn, its in turns.items():
                previous = turns[turn - 1] if turn > 0 else [has]
                self.model.require(dict.fromkeys(its, 1.0) | dict.fromkeys(previous, -1), most=0)
        if facts.repeatable and facts.repeat_limit is not None:
            new = {v: self.credits[v] for turn, its in turns.items() if turn >= 0 for v in its}
            left = facts.repeat_limit - self.problem.so_far.get(course, 0)
            self.model.require(
                new, most=max(left, 0 if course in self.problem.so_far else facts.credits)
            )
        return has

    def _rivals(self) -> list[tuple[int, int]]:
        rivals = self.problem.routes.rivals
        return [(a, b) for a in self.has for b in rivals[a] if a < b and b in self.has]

    def _exclude(self, one: int, other: int) -> int:
        both = self.model.variable(most=0)
        self.model.require({self.has[one]: 1, self.has[other]: 1, both: -1}, most=1)
        return both

    def _in_time(self, course: int, step: Before) -> Sum:
        routes = self.problem.routes
        if step.course in self.has and routes.ready(step) <= max(routes.open[course]):
            return [self.has[step.course]]
        return []

    def _vary(self) -> None:
        """Electives are spread over subjects, and are not all introductions."""
        lists, subjects, introductions = self.problem.lists, defaultdict(list), []
        for course, variable in self.has.items():
            merit = lists.merits[course]
            if course not in lists.core and merit.subject:
                subjects[merit.subject].append(variable)
                introductions += [variable] * (merit.year == 1)
        for subject, its in subjects.items():
            discourage(self.model, its, 1, _SAMENESS / 4 if subject in lists.fields else _SAMENESS)
        discourage(self.model, introductions, _INTRODUCTIONS, 2 * _SAMENESS)
