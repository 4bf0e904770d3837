"""Why requirements that could each be met cannot be met together."""

from math import inf

from django.utils.translation import gettext as _

from courses.planning.completion import chains, obstacles
from courses.planning.completion.choosing import Choice
from courses.planning.completion.problem import Problem
from courses.planning.completion.routes import NEVER, courses_in
from courses.planning.programs import wording
from courses.planning.programs.assigning import SLACK
from courses.planning.programs.outline import Outline, Part

# Credits over the limit cost 1 each, so the mildest explanation is the one that is found.
_EXCLUDED, _DROPPED = 1e3, 1e5


def explain(
    problem: Problem, goals: list[tuple[Outline, Part]], timed: bool, seconds: float
) -> str:
    """Solves again with limits that may be broken, and says which were. Empty if none had to be."""
    choice = Choice(problem, timed)
    model, facts = choice.model, problem.facts
    model.costs = [0] * len(model.costs)
    aims = {variable: facts[course].code for variable, course in choice.own().items()}
    for variable in aims:
        model.costs[variable] -= _DROPPED
    aims |= {choice.met[part]: obstacles.name(outline, part) for outline, part in goals}
    for variable in aims:
        model.costs[variable] -= _DROPPED
    for variable in choice.both.values():
        model.costs[variable], model.upper[variable] = _EXCLUDED, 1
    model.costs[choice.over], model.upper[choice.over] = 1, inf
    values, proven = model.solve(seconds)
    if values is None or not proven:
        return ""

    if dropped := [name for variable, name in aims.items() if values[variable] < 0.5]:
        return _unmet(problem, "; ".join(dropped[:3]), timed)
    for pair, variable in choice.both.items():
        if values[variable] > 0.5:
            said = chains.exclude_each_other(*sorted(facts[pk].code for pk in pair))
            taken = [pk for pk, has in choice.has.items() if values[has] > 0.5]
            return " ".join([said, *(_needed_by(problem, pk, taken, goals) for pk in pair)]).strip()
    if values[choice.over] > SLACK:
        said = _(
            "With their prerequisites, the courses that are left need %(amount)s, and %(room)s."
        )
        least = wording.credits(round(problem.capacity + values[choice.over], 2))
        return said % {"amount": least, "room": obstacles.room(problem.draft)}
    return ""


def _needed_by(
    problem: Problem, course: int, taken: list[int], goals: list[tuple[Outline, Part]]
) -> str:
    routes, members = problem.routes, problem.lists.members
    names = [
        outline.definition.title if part.slot else obstacles.name(outline, part)
        for outline, part in goals
        if not part.total and any(course in members.get(leaf, ()) for leaf in part.walk())
    ]
    # Those that have no other way come first.
    followers = [pk for pk in taken if course in courses_in(routes.to[pk])]
    without = routes.earliest | {course: NEVER}
    bound = [pk for pk in followers if routes.ready(routes.to[pk], without) == NEVER]
    names = [problem.facts[pk].code for pk in bound] or names
    names = names or [problem.facts[pk].code for pk in followers]
    code = problem.facts[course].code
    if course in problem.wanted or not names:
        return ""
    return _("%(code)s is needed for %(names)s.") % {"code": code, "names": ", ".join(names[:3])}


def _unmet(problem: Problem, names: str, timed: bool) -> str:
    if timed:
        said = _(
            "There is no room for %(names)s. With prerequisites first, and each course in a term "
            "that offers it, they cannot all be fitted under %(limit)g credits a term. "
            "Add a term, or raise the limit."
        )
        return said % {"names": names, "limit": problem.draft.max_credits}
    lines = [_("Too few courses are left for %s, since each counts only once.") % names]
    for outline in problem.outlines if len(problem.outlines) > 1 else ():
        if limit := wording.sharing(outline.definition):
            lines.append(f"{outline.definition.title}: {limit}")
    return " ".join(lines)
