"""“Complete my plan”. The solver runs outside any transaction."""

from collections import defaultdict
from functools import partial

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from commons.accounts.models import User
from courses.catalogue.models import Course
from courses.planning import completion
from courses.planning.completion import Completion, Impossible
from courses.planning.plans.actions.history import changing
from courses.planning.plans.actions.placing import listing_of
from courses.planning.plans.models import Plan, Planned
from courses.planning.plans.sheets import Sheet
from recommender.errors import Refused

# If the student edits the plan while it is being solved, it is solved once more.
_TRIES = 2


def complete(actor: User, plan_id: int) -> Completion:
    """The student's own courses stay in the plan, and earlier suggestions are made afresh."""
    for _try in range(_TRIES):
        sheet = Sheet(Plan.objects.find(actor.person_id, plan_id))
        result = _solve(sheet)
        with changing(actor, plan_id) as plan:
            if plan.version == sheet.plan.version:
                _apply(plan, sheet, result)
                return result
    raise Refused(
        _("The plan changed while it was being completed. Your changes are kept. Try again.")
    )


def drop_suggestions(actor: User, plan_id: int) -> None:
    with changing(actor, plan_id) as plan:
        plan.courses.filter(suggested=True).delete()
        plan.last_change = _("The suggested courses are removed.")


def _solve(sheet: Sheet) -> Completion:
    if not sheet.terms:
        raise Refused(_("Your plan has no coming terms. Add a year to it first."))
    if not sheet.programs and not sheet.rows:
        raise Refused(_("Choose a program or add a course first, so that there is a goal."))
    own = [row for row in sheet.rows if not row.suggested]
    liking = completion.liking_of(sheet.plan.person_id)
    solve = partial(
        completion.complete, programs=sheet.programs, liking=liking, record=sheet.passed
    )
    # A course is moved only if no plan leaves them all where the student put them.
    result = solve(sheet.draft_of([row._replace(fixed=True) for row in own]))
    if isinstance(result, Impossible) and result.proven and not all(row.fixed for row in own):
        result = solve(sheet.draft_of(own))
    if isinstance(result, Impossible):
        raise Refused(result.reason)
    return result


def _apply(plan: Plan, sheet: Sheet, result: Completion) -> None:
    """Each placement takes over a row of its course, which keeps what the student has settled."""
    stored = plan.courses.in_bulk()
    spare = defaultdict(list)
    for row in sorted([*sheet.rows, *sheet.overdue], key=lambda row: row.suggested):
        spare[row.course].append(row)
    stayed = {(row.course, row.rank) for row in sheet.rows if not row.suggested}
    new = {placement.course for placement in result.added}
    courses = Course.objects.prefetch_related("listings").in_bulk(new)
    rows = []
    for course, rank, credits, _fixed in sorted(
        result.draft.placements, key=lambda each: (each.course, each.term) not in stayed
    ):
        if spare[course]:
            row = min(spare[course], key=lambda row: (row.suggested, row.rank != rank))
            spare[course].remove(row)
            planned = stored[row.id]
        else:
            planned = Planned(plan=plan, listing=listing_of(courses[course]), suggested=True)
        planned.rank = rank
        if planned.credits is not None or credits != result.draft.facts[course].credits:
            planned.credits = credits
        rows.append(planned)
    # Written anew, since two sittings of a course may trade terms.
    replaced = {row.id for row in sheet.rows} | {row.pk for row in rows if row.pk}
    plan.courses.filter(pk__in=replaced).delete()
    Planned.objects.bulk_create(rows)
    plan.last_change = _summary(result)


def _summary(result: Completion) -> str:
    added = len(result.added)
    said = (
        ngettext(
            "Completed with %d suggested course.", "Completed with %d suggested courses.", added
        )
        % added
    )
    if moved := [result.draft.facts[placement.course].code for placement in result.moved]:
        said += " " + _("Moved: %s.") % ", ".join(moved)
    return said
