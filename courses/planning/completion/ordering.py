"""Prerequisites and terms as linear constraints."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from courses.planning.completion import merits
from courses.planning.completion.problem import Problem, Sitting
from courses.planning.completion.routes import Before, Route
from courses.planning.programs.linear import Model

# Variables whose sum is at least 1 if something is so, and otherwise 0.
Sum = list[int]


class Prerequisites:
    def __init__(self, model: Model, problem: Problem) -> None:
        self.model, self.routes = model, problem.routes
        self._conditions: dict[tuple[int, str], int] = {}

    def require(self, course: int, taken: Sum, has: Callable[[Before], Sum]) -> None:
        """If `taken`, which is at most 1, then its route is completed by what `has` allows."""
        self._require(course, self.routes.to[course], taken, has)

    def _require(self, course: int, route: Route, taken: Sum, has: Callable[[Before], Sum]) -> None:
        if isinstance(route, Before | str) or route.needed < len(route.parts):
            _at_most(self.model, taken, self._met(course, route, has))
        else:
            for part in route.parts:
                self._require(course, part, taken, has)

    def _met(self, course: int, route: Route, has: Callable[[Before], Sum]) -> Sum:
        if isinstance(route, Before):
            return has(route)
        if isinstance(route, str):
            if (course, route) not in self._conditions:
                self._conditions[course, route] = self.model.variable(merits.cost_of(route))
            return [self._conditions[course, route]]
        if route.needed == 1:
            return [each for part in route.parts for each in self._met(course, part, has)]
        met = self.model.variable()
        if route.needed == len(route.parts):
            self._require(course, route, [met], has)
        else:
            shares = [self.model.variable() for _part in route.parts]
            for share, part in zip(shares, route.parts, strict=True):
                self._require(course, part, [share], has)
            _at_most(self.model, [met] * route.needed, shares)
        return [met]


def _at_most(model: Model, these: Iterable[int], those: Iterable[int]) -> None:
    terms = Counter(these)
    terms.subtract(those)
    model.require(terms, most=0)


def discourage(model: Model, these: Sum, beyond: int, cost: float) -> None:
    """Each of these costs that much more, after the first few."""
    if len(these) > beyond:
        more = model.variable(cost, most=len(these), whole=False)
        model.require(dict.fromkeys(these, 1.0) | {more: -1}, most=beyond)


def into_terms(
    model: Model, problem: Problem, sittings: Sequence[Sitting], taken: Sequence[int]
) -> list[dict[int, int]]:
    """For each sitting and term, the variable that puts it there, once if it is `taken`."""
    places = [{at: model.variable() for at in each.window} for each in sittings]
    loads: dict[int, dict[int, float]] = defaultdict(dict)
    by_course: dict[int, dict[int, Sum]] = defaultdict(lambda: defaultdict(list))
    for each, variable, its in zip(sittings, taken, places, strict=True):
        model.require(dict.fromkeys(its.values(), 1.0) | {variable: -1}, 0, 0)
        for at, there in its.items():
            loads[at][there] = each.credits
            by_course[each.course][at].append(there)
    for load in loads.values():
        model.require(load, most=problem.draft.max_credits)

    def has(term: int, step: Before) -> Sum:
        its = by_course.get(step.course or 0, {})
        return [there for at, some in its.items() if at + step.lead <= term for there in some]

    prerequisites = Prerequisites(model, problem)
    for course, terms in by_course.items():
        for term, now in terms.items():
            if problem.facts[course].repeatable:
                model.require(dict.fromkeys(now, 1), most=1)
            else:
                # “By this term” says the same as “in this term”, and is far easier on the solver.
                now = has(term, Before("", course, 0))
            prerequisites.require(course, now, partial(has, term))
    return places


def terms_in(places: Sequence[dict[int, int]], values: Sequence[float]) -> list[int]:
    """Where a solution puts each sitting that is taken."""
    return [at for its in places for at, there in its.items() if values[there] > 0.5]
