"""Which terms have a list, and what is on it."""

from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone
from django.utils.translation import gettext as _

from courses.catalogue import terms
from courses.catalogue.models import Section, Term
from courses.planning.schedule.models import Pick, Shopped
from recommender.errors import Refused, Unknown
from recommender.sql import compiled, instance_of

# A term's rank is near its start, and it may run this many months beyond that.
RUNS_ON = 3


def timetabled() -> QuerySet[Term]:
    """The terms with sections, newest first."""
    has_sections = Exists(Section.objects.filter(term=OuterRef("pk")))
    return Term.objects.filter(has_sections).order_by("-rank", "name")


def open_terms() -> list[Term]:
    """Those that are not over, and in any case the newest."""
    known, since = _timetabled_terms(), _running_since()
    return [term for term in known if term.rank >= since] or known[:1]


def find_term(person_id: int, name: str = "") -> Term | None:
    """Without a name, the open term that the person last shopped for, or else the next one."""
    if name:
        spelled = "\0" not in name and terms.parse(name).name
        if term := next((each for each in _timetabled_terms() if each.name == spelled), None):
            return term
        raise Unknown(_("There is no timetable for “%(term)s”.") % {"term": name[: terms.MAX_TERM]})
    choices = {term.pk: term for term in open_terms()}
    if len(choices) > 1:
        rows = Shopped.objects.filter(person=person_id, term__in=choices).order_by("-pk")
        if last := rows.values_list("term", flat=True).first():
            return choices[last]
    known, today = list(choices.values()), timezone.localdate()
    return known[terms.being_chosen([term.rank for term in known], today)] if known else None


def required(term: Term | None) -> Term:
    if term is None:
        raise Refused(_("There is no timetable yet. Come back once staff have imported one."))
    return term


def list_of(person_id: int, term: Term | int | None) -> QuerySet[Shopped]:
    return Shopped.objects.filter(Q(term=term) | Q(term=None), person=person_id)


def picks_of(person_id: int, term: Term | int | None) -> QuerySet[Pick]:
    return Pick.objects.filter(person=person_id, section__term=term)


def shopped_ids(person_id: int | None) -> set[int]:
    """The courses on the person's list for any open term, in one query."""
    if person_id is None:
        return set()
    return {course for (course,) in _shopped(person=person_id, since=_running_since())}


def _timetabled_terms() -> list[Term]:
    return [instance_of(Term, row) for row in _timetabled()]


@compiled
def _timetabled() -> QuerySet[Any, Any]:
    return timetabled().values_list()


def _running_since() -> int:
    return terms.rank_on(timezone.localdate()) - RUNS_ON


@compiled
def _shopped(*, person: int, since: int) -> QuerySet[Any, Any]:
    newest = Subquery(timetabled().values("pk")[:1])
    is_open = Q(term=None) | Q(term__rank__gte=since) | Q(term=newest)
    return Shopped.objects.filter(is_open, person=person).values_list("listing__course")
