"""Adding, changing and removing a plan's courses. A finding never stops any of it."""

from collections.abc import Mapping

from django.db import transaction
from django.utils.translation import gettext as _

from commons.accounts.models import User
from courses.catalogue import codes, terms
from courses.catalogue.models import Course, Listing
from courses.planning.checking import Checker, Facts, facts
from courses.planning.plans.actions import plans
from courses.planning.plans.actions.history import changing
from courses.planning.plans.board import conditions_of
from courses.planning.plans.models import Plan, Planned
from courses.planning.plans.sheets import Sheet
from courses.records.entries import MAX_CREDITS
from recommender.errors import Refused, Unknown


def add(
    actor: User, plan_id: int, code: str, term: str = "", credits: float | None = None
) -> Planned:
    """Without a term it goes to the first that suits it, unless the plan has it already."""
    with changing(actor, plan_id) as plan:
        course, sheet = _course(code), Sheet(plan)
        its = facts.load([course.pk])[course.pk]
        rank = _open(sheet, term) if term else None
        for row in sheet.rows:
            if row.course == course.pk and rank in (None, row.rank):
                return plan.courses.get(pk=row.id)
        planned = Planned(
            plan=plan, listing=listing_of(course, code), rank=rank or _best(sheet, its)
        )
        planned.credits = None if credits is None else _allowed(its, credits)
        planned.save()
        plan.last_change = _("%(code)s is added to %(term)s.") % _named(planned)
        return planned


@transaction.atomic
def add_to_main(actor: User, code: str) -> Planned:
    return add(actor, plans.main_of(actor).pk, code)


def change(
    actor: User,
    plan_id: int,
    planned_id: int,
    *,
    term: str | None = None,
    credits: float | None = None,
    fixed: bool | None = None,
    waived: bool | None = None,
    conditions: Mapping[str, str] | None = None,
) -> Planned:
    """What is not given stays. A condition that is given an empty state is open again."""
    with changing(actor, plan_id) as plan:
        planned, sheet = _find(plan, planned_id), Sheet(plan)
        its = sheet.facts[planned.listing.course_id]
        said = _("%(code)s is changed.")
        if term is not None and terms.parse(term).rank != planned.rank:
            planned.rank, said = _open(sheet, term), _("%(code)s is moved to %(term)s.")
            if any((row.course, row.rank) == (its.id, planned.rank) for row in sheet.rows):
                raise Refused(_("%(code)s is already in %(term)s.") % _named(planned))
        if credits is not None:
            planned.credits = _allowed(its, credits)
        planned.fixed = planned.fixed if fixed is None else fixed
        planned.waived = planned.waived if waived is None else waived
        if conditions:
            planned.conditions = _settled(its, planned.conditions, conditions)
        planned.suggested = False
        planned.save()
        plan.last_change = said % _named(planned)
        return planned


def remove(actor: User, plan_id: int, planned_id: int) -> None:
    """Removing it again changes nothing."""
    with changing(actor, plan_id) as plan:
        if planned := plan.courses.filter(pk=planned_id).first():
            plan.last_change = _("%(code)s is removed from %(term)s.") % _named(planned)
            planned.delete()


def listing_of(course: Course, code: str = "") -> Listing:
    """The one with that code, or else with the course's own."""
    wanted = (codes.key_of(code), codes.key_of(course.key))
    return max(course.listings.all(), key=lambda each: [each.key == key for key in wanted])


def _course(code: str) -> Course:
    try:
        return Course.objects.find(code.strip())
    except Unknown as unknown:
        raise Refused(f"{unknown} {_('Choose one of the suggestions.')}") from None


def _find(plan: Plan, planned_id: int) -> Planned:
    if planned := plan.courses.select_related("listing").filter(pk=planned_id).first():
        return planned
    raise Unknown(_("That course is no longer in the plan."))


def _open(sheet: Sheet, text: str) -> int:
    if (term := terms.parse(text)) in sheet.terms:
        return term.rank
    raise Refused(_("Choose one of the plan’s coming terms, or add a year to it."))


def _best(sheet: Sheet, course: Facts) -> int:
    """The earliest term with the fewest problems, and then the fewest warnings."""
    if not sheet.terms:
        raise Refused(_("Your plan has no coming terms. Add a year to it first."))
    checker = Checker(sheet.draft)
    found = {term.rank: checker.adding(course, term) for term in sheet.terms}
    return min(found, key=lambda rank: (sum(f.blocks for f in found[rank]), len(found[rank])))


def _allowed(course: Facts, credits: float) -> float:
    if course.allows(credits) and 0 <= credits <= MAX_CREDITS:
        return credits
    most = MAX_CREDITS if course.most_credits is None else course.most_credits
    message = _("Give %(code)s from %(least)g to %(most)g credits.")
    raise Refused(message % {"code": course.code, "least": course.credits, "most": most})


def _settled(course: Facts, had: Mapping[str, str], given: Mapping[str, str]) -> dict[str, str]:
    if given.keys() - conditions_of(course):
        raise Refused(_("%s has no such condition. Reload the plan.") % course.code)
    if set(given.values()) - {"", *Planned.Settled.values}:
        raise Refused(_("A condition is either met or waived."))
    return {words: state for words, state in {**had, **given}.items() if state}


def _named(planned: Planned) -> dict[str, str]:
    return {"code": planned.listing.code, "term": terms.name_of(planned.rank)}
