"""Why a plan cannot be completed, where that is plain without a solver."""

from collections.abc import Iterator
from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from courses.planning.checking import Draft, Kind, check
from courses.planning.completion.chains import out_of_reach
from courses.planning.completion.problem import Problem
from courses.planning.programs import wording
from courses.planning.programs.assigning import SLACK
from courses.planning.programs.outline import Outline, Part, Unit

_MOVING_HELPS = (Kind.PREREQUISITE, Kind.COREQUISITE, Kind.NOT_OFFERED, Kind.LOAD, Kind.TWICE)


def in_draft(draft: Draft) -> Iterator[str]:
    """What the student has placed, and no other course or move would put right."""
    names = {term.rank: term.name for term in draft.terms}
    fixed = replace(draft, placements=[each for each in draft.placements if each.fixed])
    for plan in (fixed, draft):
        for found in check(plan):
            facts = draft.facts[found.course] if found.course else None
            curable = found.kind in (_MOVING_HELPS[:2] if plan is fixed else _MOVING_HELPS)
            if found.kind == Kind.TWICE and facts and not facts.repeatable:
                curable = False
            if found.blocks and not curable:
                where = facts.code if facts else names[found.term]
                yield _("%(where)s: %(fault)s Change that in your plan first.") % {
                    "where": where,
                    "fault": found.text,
                }


def in_problem(problem: Problem) -> Iterator[str]:
    offered = {each.course for each in problem.sittings}
    stuck = [each.course for each in problem.sittings if not each.window]
    for course in (*stuck, *(pk for pk in problem.wanted if pk not in offered)):
        yield out_of_reach(problem.routes, course)
    for outline, part in problem.goals():
        if why := _short(problem, part):
            yield (
                _("%(requirement)s cannot be met.") % {"requirement": name(outline, part)}
                + f" {why}"
            )


def name(outline: Outline, part: Part) -> str:
    names = {"part": part.rule if part.slot else f"“{part.name}”", "of": outline.definition.title}
    return _("%(part)s in %(of)s") % names


def room(draft: Draft) -> str:
    count = len(draft.terms)
    said = ngettext(
        "%(terms)s term of %(limit)g holds %(most)g",
        "%(terms)s terms of %(limit)g hold %(most)g",
        count,
    )
    return said % {"terms": count, "limit": draft.max_credits, "most": count * draft.max_credits}


def _short(problem: Problem, part: Part) -> str:
    """Why a part could not be met even if it were the only one."""
    if part.unit == Unit.PARTS:
        whys = [why for each in part.options if (why := _short(problem, each))]
        return " ".join(whys[:3]) if len(part.options) - len(whys) < part.need else ""
    if part.unit == Unit.HAND:
        return ""
    lack = part.need - sum(piece.worth(part) for piece in problem.earned if piece.suits(part))
    if lack <= SLACK:
        return ""
    amount = (wording.credits if part.unit == Unit.CREDITS else wording.courses)(lack)
    members = problem.lists.members[part]
    if not members:
        if part.pool.named:
            return _("The catalogue has no %s.") % ", ".join(part.pool.named)
        return _("No course matches “%s”.") % part.rule
    if part.unit == Unit.CREDITS and lack > problem.capacity + SLACK:
        return _("It needs %(amount)s, and %(room)s.") % {
            "amount": amount,
            "room": room(problem.draft),
        }
    if part in problem.cut:
        return ""
    best: dict[tuple[int, int], float] = {}
    for each in problem.sittings:
        if (piece := problem.piece(each)).suits(part):
            best[each.course, each.turn] = piece.worth(part)
    if (supply := sum(best.values())) >= lack - SLACK:
        return ""
    whys = (
        []
        if part.need == len(members) == 1
        else [
            _("It needs %(amount)s more, and only %(supply)g can be had.")
            % {"amount": amount, "supply": supply}
        ]
    )
    for piece in problem.earned:
        if part.pool.holds(piece.traits) and not part.takes_grade(piece.points):
            said = _("Your grade in %(code)s is below %(grade)s.")
            whys.append(said % {"code": piece.traits.code, "grade": part.min_grade})
    routes = problem.routes
    left = (pk for pk in members if pk not in routes.held or pk in problem.retakes)
    blocked = [pk for pk in left if not routes.window(pk)]
    whys += [
        out_of_reach(routes, pk) for pk in sorted(blocked, key=routes.earliest.__getitem__)[:2]
    ]
    return " ".join(whys) or _("No course that is left earns credit toward it.")
