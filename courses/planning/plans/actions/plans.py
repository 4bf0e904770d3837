"""Starting, setting up, copying and deleting plans."""

from collections.abc import Collection, Sequence
from itertools import count

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from commons.accounts.models import User
from courses.catalogue import terms
from courses.planning.checking import calendar
from courses.planning.plans import comparing
from courses.planning.plans.actions.history import locked, rows_of, save_for_good
from courses.planning.plans.models import MAX_NAME, Plan, Planned
from courses.planning.plans.sheets import Sheet, last_taken
from courses.planning.programs.declared import MAX_DECLARED
from courses.planning.programs.models import Program
from courses.records.overview import overview
from recommender.errors import Refused
from recommender.people import ties

MAX_PLANS = 12
USUAL_YEARS = 4
# A plan's terms are within this many years of today.
REACH = 10
LIMITS = (1, 200)


@transaction.atomic
def start(actor: User, name: str = "") -> Plan:
    """For what is left of four years. If a plan has that name already, it is returned."""
    ties.lock(actor.person_id)
    name = _clean(name or _("My plan"))
    if same := Plan.objects.of(actor.person_id).filter(name=name).first():
        return same
    seasons, record = calendar.campus(), overview(actor.person_id)
    done = sum(terms.parse(term.name).season in seasons for term in record.terms)
    first = calendar.upcoming(timezone.localdate(), seasons, last_taken(record))
    left = max(USUAL_YEARS * len(seasons) - done, len(seasons))
    last = calendar.following(first.rank - 1, seasons, left)[-1]
    plan = Plan(name=name, seasons=list(seasons), first=first.rank, last=last.rank)
    return _insert(actor, plan)


@transaction.atomic
def main_of(actor: User) -> Plan:
    """It is started if the student has none."""
    ties.lock(actor.person_id)
    return Plan.objects.of(actor.person_id).first() or start(actor)


@transaction.atomic
def set_up(
    actor: User,
    plan_id: int,
    *,
    name: str | None = None,
    seasons: Collection[str] | None = None,
    first: str | None = None,
    last: str | None = None,
    max_credits: float | None = None,
    programs: Sequence[int] | None = None,
    main: bool = False,
) -> Plan:
    """What is not given stays. No programs means those that the student follows."""
    plan = locked(actor, plan_id)
    had = {term.rank for term in Sheet(plan).terms}
    if name is not None:
        plan.name = _clean(name)
        if Plan.objects.of(actor.person_id).filter(name=plan.name).exclude(pk=plan.pk).exists():
            raise Refused(_("You have a plan with that name. Choose another."))
    if seasons is not None:
        plan.seasons = [season for season in terms.SEASONS if season in seasons]
    plan.first = plan.first if first is None else _rank(first)
    plan.last = plan.last if last is None else _rank(last)
    if not (kept := {term.rank for term in plan.terms}):
        raise Refused(_("That leaves no terms. Choose a season, and end after the first term."))
    if lost := plan.courses.filter(rank__in=had - kept).order_by("rank").first():
        message = _("%s has courses. Move or remove them first.")
        raise Refused(message % terms.name_of(lost.rank))
    if max_credits is not None:
        if not LIMITS[0] <= max_credits <= LIMITS[1]:
            raise Refused(_("Give a credit limit from %d to %d.") % LIMITS)
        plan.max_credits = max_credits
    if programs is not None:
        plan.programs.set(programs_of(actor, programs))
    if main:
        Plan.objects.of(actor.person_id).update(main=False)
        plan.main = True
    save_for_good(plan)
    return plan


@transaction.atomic
def copy(actor: User, plan_id: int, name: str = "", programs: Sequence[int] = ()) -> Plan:
    """With other `programs`, it leaves out the courses that were planned only for the old ones.

    If a plan with that name has the same courses already, it is returned.
    """
    source = locked(actor, plan_id)
    chosen = programs_of(actor, programs)
    unwanted = _only_for_old_programs(Sheet(source), chosen) if chosen else set()
    rows = [row | {"id": None} for row in rows_of(source) if row["id"] not in unwanted]
    name = _clean(name or (", ".join(map(str, chosen)) or _("Copy of %s") % source)[:MAX_NAME])
    plans = {plan.name: plan for plan in Plan.objects.of(actor.person_id)}
    same = plans.get(name)
    if same and same != source and [row | {"id": None} for row in rows_of(same)] == rows:
        return same
    numbered = (f"{name[: MAX_NAME - 4]} {n}" if n > 1 else name for n in count(1))
    plan = Plan(
        name=next(each for each in numbered if each not in plans),
        **{field: getattr(source, field) for field in ("seasons", "first", "last", "max_credits")},
    )
    _insert(actor, plan).programs.set(chosen or source.programs.all())
    Planned.objects.bulk_create(Planned(plan=plan, **row) for row in rows)
    return plan


@transaction.atomic
def delete(actor: User, plan_id: int) -> None:
    """The oldest that is left becomes the main one, if this was."""
    locked(actor, plan_id).delete()
    if heir := Plan.objects.of(actor.person_id).first():
        Plan.objects.filter(pk=heir.pk).update(main=True)


def programs_of(actor: User, ids: Sequence[int]) -> list[Program]:
    if len(ids) > MAX_DECLARED:
        raise Refused(_("Choose up to %s programs.") % MAX_DECLARED)
    found = list(Program.objects.visible_to(actor).filter(pk__in=ids).order_by("pk"))
    if len(found) < len(set(ids)):
        raise Refused(_("There is no such program. Choose from the list."))
    return found


def _only_for_old_programs(sheet: Sheet, programs: Sequence[Program]) -> set[int]:
    """A student's free electives stay, and so does what they have fixed."""
    spare = {piece.course for piece in comparing.switch(sheet, programs).spare}
    counted = {piece.course for piece, parts in sheet.audit.toward() if parts}
    return {
        row.id
        for row in sheet.rows
        if row.course in spare and not row.fixed and (row.suggested or row.course in counted)
    }


def _insert(actor: User, plan: Plan) -> Plan:
    others = Plan.objects.of(actor.person_id).count()
    if others >= MAX_PLANS:
        raise Refused(_("You can keep up to %s plans. Delete one first.") % MAX_PLANS)
    plan.person_id, plan.main = actor.person_id, not others
    plan.save()
    return plan


def _clean(name: str) -> str:
    name = " ".join(name.split())
    if not name or len(name) > MAX_NAME or not name.isprintable():
        raise Refused(_("Give the plan a name of up to %s characters.") % MAX_NAME)
    return name


def _rank(text: str) -> int:
    term = terms.parse(text)
    if not term.season or abs(term.rank // 100 - timezone.localdate().year) > REACH:
        raise Refused(_("Name a term by its season and a year within %s years of now.") % REACH)
    return term.rank
