"""Dates and holidays: a student's own, and those that staff set for everyone."""

from collections.abc import Collection, Mapping
from datetime import date

from django.db import transaction
from django.utils.translation import gettext as _

from commons.accounts.models import User
from commons.site.permissions import require_staff
from commons.site.zones import require_zone
from courses.catalogue.importing.dates import MAX_DAYS
from courses.catalogue.models import Term, TermPart
from courses.planning.schedule.clashes import part_key
from courses.planning.schedule.dating import Span, parts_in
from courses.planning.schedule.models import Schedule
from recommender.errors import Refused
from recommender.people import ties

YEARS = range(1970, 2200)


@transaction.atomic
def set_own(
    actor: User,
    term: Term,
    spans: Mapping[str, Span | None],
    holidays: Collection[date] | None = None,
    time_zone: str | None = None,
) -> None:
    """They count only where the site has none, and holidays add to the site's.

    A part whose span is None loses its dates. Whatever is not given stays.
    """
    ties.lock(actor.person_id)
    schedule = Schedule.of(actor.person_id, term)
    for key, span in _checked(term, spans).items():
        schedule.dates.pop(key, None)
        if span:
            schedule.dates[key] = list(map(str, span))
    if holidays is not None:
        schedule.holidays = _listed(holidays)
    if time_zone is not None:
        require_zone(time_zone)
        schedule.time_zone = time_zone
    schedule.save()


@transaction.atomic
def set_for_everyone(
    actor: User,
    term: Term,
    spans: Mapping[str, Span | None],
    holidays: Collection[date] | None = None,
) -> None:
    """As `set_own`. A part that this changes is `edited`, so that no import undoes it."""
    require_staff(actor)
    Term.objects.select_for_update(no_key=True).get(pk=term.pk)
    names, parts = parts_in(term), {part_key(part.name): part for part in term.parts.all()}
    for key, span in _checked(term, spans).items():
        part = parts.pop(key, None) or TermPart(term=term, name=names[key])
        if span:
            parts[key] = part
            if span != (part.start, part.end):
                part.start, part.end, part.edited = *span, True
                part.save()
        elif part.pk:
            part.delete()
    whole = parts.get("")
    if holidays and not whole:
        raise Refused(_("Give the dates of the whole term too, which its holidays belong to."))
    if whole and holidays is not None and whole.holidays != _listed(holidays):
        whole.holidays, whole.edited = _listed(holidays), True
        whole.save()


def _checked(term: Term, spans: Mapping[str, Span | None]) -> dict[str, Span | None]:
    keyed = {part_key(name): span for name, span in spans.items()}
    if not keyed.keys() <= (names := parts_in(term)).keys():
        known = ", ".join(f"“{name}”" for name in names.values())
        raise Refused(_("The parts of this term are: %s.") % known)
    for first, last in filter(None, keyed.values()):
        if first.year not in YEARS or not 0 <= (last - first).days <= MAX_DAYS:
            raise Refused(_("Check the dates: the last day follows the first, within a year."))
    return keyed


def _listed(holidays: Collection[date]) -> list[str]:
    if len(holidays) > MAX_DAYS:
        raise Refused(_("List at most %s days without classes.") % MAX_DAYS)
    return sorted(set(map(str, holidays)))
