"""Why one course is out of reach."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from courses.planning.completion.routes import NEVER, Before, Group, Route, Routes


def out_of_reach(routes: Routes, course: int) -> str:
    """Follows the prerequisites that hold a course up to the first of them."""
    chain, last = [course], None
    while routes.open[chain[-1]] and (last := _slowest(routes, routes.to[chain[-1]])):
        if last.course is None or last.course in chain:
            break
        chain.append(last.course)
    if routes.earliest[course] < NEVER:
        return _too_late(routes, chain)
    codes = [routes.facts[pk].code for pk in chain]
    if last is None or not routes.open[chain[-1]]:
        closed = _closed(routes, chain[-1])
        return f"{_needs(codes)}. {closed}" if chain[1:] else closed
    said = (
        _("%s, which the catalogue lacks.")
        if last.course is None
        else _("%s, so the catalogue's prerequisites go in a circle.")
    )
    remedy = _("Ask for the prerequisite to be waived, or for the catalogue to be corrected.")
    return f"{said % _needs([*codes, last.code])} {remedy}"


def _needs(codes: list[str]) -> str:
    rest = _(", which needs ").join(codes[1:])
    return _("%(code)s needs %(rest)s") % {"code": codes[0], "rest": rest}


def _slowest(routes: Routes, route: Route) -> Before | None:
    """The course that the quickest way along a route waits for."""
    while isinstance(route, Group) and route.needed:
        route = sorted(route.parts, key=routes.ready)[route.needed - 1]
    return route if isinstance(route, Before) and routes.ready(route) else None


def _too_late(routes: Routes, chain: list[int]) -> str:
    terms, course = routes.draft.terms, chain[0]
    steps, waits = "", []
    for pk in reversed(chain):
        step = _slowest(routes, routes.to[pk])
        if steps:
            steps += _(", then ") if step and step.lead else _(" with ")
        steps += routes.facts[pk].code
        if pk in routes.fixed:
            said = _("%(code)s is fixed in %(term)s.")
            waits.append(said % {"code": routes.facts[pk].code, "term": terms[routes.fixed[pk]]})
        elif routes.earliest[pk] > routes.ready(routes.to[pk]):
            waits.append(_("%s is not offered in every term.") % routes.facts[pk].code)
    ready = routes.ready(routes.to[course])
    length = 1 + (ready if course in routes.fixed else routes.earliest[course])
    said = _("%(code)s needs a chain of %(length)s terms: %(steps)s") % {
        "code": routes.facts[course].code,
        "length": length,
        "steps": steps,
    }
    if length > len(terms):
        said += ngettext(", and %s remains", ", and %s remain", len(terms)) % len(terms)
    return " ".join([f"{said}.", *waits])


def _closed(routes: Routes, course: int) -> str:
    facts = routes.facts[course]
    if rivals := routes.barred_by(course):
        return exclude_each_other(facts.code, routes.facts[rivals[0]].code)
    if facts.credits > routes.draft.max_credits:
        said = _("%(code)s has %(credits)g credits, and a term holds %(limit)g.")
        return said % {
            "code": facts.code,
            "credits": facts.credits,
            "limit": routes.draft.max_credits,
        }
    return _("%s is not offered in any term of the plan.") % facts.code


def exclude_each_other(one: str, other: str) -> str:
    return _("%(one)s and %(other)s exclude each other.") % {"one": one, "other": other}
