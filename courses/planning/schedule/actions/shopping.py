"""Putting courses on a list, and choosing their sections."""

from collections.abc import Collection, Iterable

from django.db import transaction
from django.utils.translation import gettext as _

from commons.accounts.models import User
from courses.catalogue.models import Course, Section, Term
from courses.planning.schedule import lists
from courses.planning.schedule.components import Option, ways_to_take
from courses.planning.schedule.models import Pick, Shopped
from courses.planning.schedule.weeks import Entry, week_of
from recommender.errors import Refused, Unknown
from recommender.models import Viewer
from recommender.people import ties
from recommender.serving.attribution import credit_join

MAX_COURSES = 30


@transaction.atomic
def shop(actor: User, course: Course, term_name: str = "", via: str = "") -> Term | None:
    """Returns the term of the list. `via` is the token of the card that suggested the course."""
    ties.lock(actor.person_id)
    term = _term_for(actor, course, term_name)
    held = set(lists.list_of(actor.person_id, term).values_list("listing__course", flat=True))
    if course.pk in held:
        return term
    if len(held) >= MAX_COURSES:
        raise Refused(_("A list holds up to %s courses. Remove one first.") % MAX_COURSES)
    listings = course.listings.meant_in(term.rank) if term else course.listings.current()
    if not (listing := listings.order_by("pk").first()):
        raise Refused(_("%s is not offered under this number in that term.") % course.key)
    Shopped.objects.create(person_id=actor.person_id, listing=listing, term=term)
    # Where there is nothing to choose between, the section is in the week at once.
    entry = _entry(actor, term, course)
    if len(ways := ways_to_take(entry.options)) == 1:
        _store(actor, entry, [each.options[0] for each in ways[0] if len(each.options) == 1], ())
    if via:
        credit_join(via, course.pk, Viewer.of(actor))
    return term


@transaction.atomic
def drop(actor: User, term: Term | None, course: Course) -> None:
    ties.lock(actor.person_id)
    lists.list_of(actor.person_id, term).filter(listing__course=course).delete()
    lists.picks_of(actor.person_id, term).filter(section__listing__course=course).delete()


@transaction.atomic
def choose(
    actor: User,
    term: Term | None,
    course: Course,
    active: bool | None = None,
    sections: Collection[int] | None = None,
    locked: Collection[int] | None = None,
) -> None:
    """What is None stays. A newly chosen section replaces the one it is taken instead of."""
    ties.lock(actor.person_id)
    entry = _entry(actor, term, course)
    if active is not None:
        lists.list_of(actor.person_id, term).filter(listing__course=course).update(active=active)
    wanted = entry.chosen if sections is None else _among([entry], sections)
    new = [each for each in wanted if each not in entry.chosen]
    _require_possible(entry, new)
    kept = [each for each in wanted if each in new or not any(map(each.rivals, new))]
    _store(actor, entry, kept, entry.locked if locked is None else _among([entry], locked))


@transaction.atomic
def use(actor: User, term: Term | None, sections: Collection[int]) -> None:
    """Makes these the sections of their courses, as when an alternative is taken."""
    ties.lock(actor.person_id)
    entries = week_of(actor.person_id, term).entries
    wanted = _among(entries, sections)
    for entry in entries:
        if theirs := [each for each in entry.options if each in wanted]:
            _require_possible(entry, theirs)
            _store(actor, entry, theirs, entry.locked)


def _term_for(actor: User, course: Course, name: str) -> Term | None:
    """The student's current term, unless the course only runs in another open one."""
    term = lists.find_term(actor.person_id, name)
    if name:
        return term
    runs = set(Section.objects.filter(listing__course=course).values_list("term", flat=True))
    return next((each for each in (term, *lists.open_terms()) if each and each.pk in runs), term)


def _entry(actor: User, term: Term | None, course: Course) -> Entry:
    for entry in week_of(actor.person_id, term).entries:
        if entry.id == course.pk:
            return entry
    raise Unknown(_("%s is not on your list for this term.") % course.key)


def _among(entries: list[Entry], ids: Collection[int]) -> list[Option]:
    known = {pk: each for entry in entries for each in entry.options for pk in each.ids}
    if not known.keys() >= set(ids):
        raise Refused(_("Choose among the sections that your courses have in this term."))
    return list(dict.fromkeys(known[pk] for pk in ids))


def _require_possible(entry: Entry, options: list[Option]) -> None:
    for place, one in enumerate(options):
        names = {"course": entry.key, "one": one.name}
        if one.cancelled:
            raise Refused(_("%(course)s %(one)s is cancelled. Choose another section.") % names)
        if rival := next(filter(one.rivals, options[:place]), None):
            message = _("Choose either %(other)s or %(one)s for %(course)s, not both.")
            raise Refused(message % (names | {"other": rival.name}))


def _store(actor: User, entry: Entry, chosen: Iterable[Option], locked: Collection[Option]) -> None:
    before = [pk for each in entry.chosen for pk in each.ids]
    Pick.objects.filter(person=actor.person_id, section__in=before).delete()
    Pick.objects.bulk_create(
        Pick(person_id=actor.person_id, section_id=each.section.id, locked=each in locked)
        for each in chosen
    )
