"""Adding, changing and removing the rows of one's own record."""

from collections.abc import Sequence
from enum import StrEnum

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from commons.accounts.models import User
from courses.catalogue.models import CATALOGUE
from courses.records.counting import settle
from courses.records.entries import Entry, Resolver, sitting_of
from courses.records.models import Taken
from recommender.errors import Refused, Unknown
from recommender.models import domain_of
from recommender.people import ties

MAX_ROWS = 400


class Effect(StrEnum):
    """What adding a row does, given the record."""

    NEW = "new"
    # It fills in the grade of a course that was entered without one.
    GRADED = "graded"
    KNOWN = "known"


def rows_of(person_id: int) -> QuerySet[Taken]:
    """The removed ones too."""
    return Taken.objects.filter(person=person_id).select_related("listing", "term")


def find(actor: User, taken_id: int) -> Taken:
    if row := rows_of(actor.person_id).filter(pk=taken_id).first():
        return row
    raise Unknown(_("That is not in your record."))


def held_by(person_id: int) -> dict[tuple[int | str, str], Taken]:
    return {sitting_of(row): row for row in rows_of(person_id).filter(removed=False)}


def effect_of(row: Taken, held: Taken | None) -> Effect:
    if held is None:
        return Effect.NEW
    return Effect.GRADED if row.grade and not (held.grade or held.imported) else Effect.KNOWN


@transaction.atomic
def add(actor: User, entry: Entry) -> Taken:
    """Adding the same again changes nothing."""
    ties.lock(actor.person_id)
    resolver, held = Resolver([entry]), held_by(actor.person_id)
    row = resolver.row(actor.person_id, entry)
    if same := held.get(sitting_of(row)):
        if Entry.of(same) != Entry.of(row):
            raise _already_there()
        return same
    _insert(actor, resolver, [row], len(held))
    return row


@transaction.atomic
def add_all(actor: User, entries: Sequence[Entry]) -> int:
    """All or none. What the record has already stays as it is. Returns how many rows changed."""
    ties.lock(actor.person_id)
    resolver, held = Resolver(entries), held_by(actor.person_id)
    wanted: dict[tuple[int | str, str], Taken] = {}
    for entry in entries:
        row = resolver.row(actor.person_id, entry)
        wanted.setdefault(sitting_of(row), row)
    new, graded = [], []
    for sitting, row in wanted.items():
        effect = effect_of(row, held.get(sitting))
        if effect == Effect.NEW:
            new.append(row)
        elif effect == Effect.GRADED:
            row.pk = held[sitting].pk
            row.credits = held[sitting].credits if row.credits is None else row.credits
            graded.append(row)
    Taken.objects.bulk_update(graded, ["grade", "points", "credits", "source"])
    if new or graded:
        _insert(actor, resolver, new, len(held))
    return len(new) + len(graded)


@transaction.atomic
def edit(actor: User, taken_id: int, entry: Entry) -> Taken:
    """An imported row gives way to one of the student's own, which has another id."""
    ties.lock(actor.person_id)
    old = find(actor, taken_id)
    resolver = Resolver([entry])
    row = resolver.row(actor.person_id, entry, old.grade)
    rivals = rows_of(actor.person_id).filter(removed=False).exclude(pk=old.pk)
    same = next((each for each in rivals if sitting_of(each) == sitting_of(row)), None)
    if old.removed:
        if same and Entry.of(same) == Entry.of(row):  # The form was sent twice.
            return same
        raise Refused(_("You have removed or replaced that entry. Put it back first."))
    if Entry.of(row) == Entry.of(old):
        return old
    if same:
        raise _already_there()
    if row.grade == old.grade and row.source == Entry.of(old).source:
        row.points = old.points
    if row.course_id == old.course_id:
        row.instructor_id = old.instructor_id
    if old.imported:
        Taken.objects.filter(pk=old.pk).update(removed=True, edited=True)
    else:
        row.pk = old.pk
    row.edited = old.imported or old.edited
    resolver.save_term(row)
    row.save()
    _changed(actor, old.course_id)
    return row


@transaction.atomic
def remove(actor: User, taken_id: int) -> Taken:
    """A row of one's own is deleted, and `add` undoes that. For an imported one, `restore` does."""
    ties.lock(actor.person_id)
    row = find(actor, taken_id)
    theirs = Taken.objects.filter(person=actor.person_id)
    if row.imported:
        theirs.filter(pk=row.pk).update(removed=True)
    else:
        theirs.filter(pk=row.pk).delete()
        # What it replaced is now simply removed, and so leaves the export too.
        theirs.filter(course=row.course_id, term=row.term_id, removed=True).update(edited=False)
    _changed(actor, row.course_id)
    return row


@transaction.atomic
def restore(actor: User, taken_id: int) -> Taken:
    """Put an imported row back, in place of the student's own for that course and term."""
    ties.lock(actor.person_id)
    row = find(actor, taken_id)
    if row.removed:
        same = Taken.objects.filter(person=actor.person_id, course=row.course_id, term=row.term_id)
        same.exclude(source=Taken.Source.IMPORTED).delete()
        same.filter(pk=row.pk).update(removed=False, edited=False)
        _changed(actor, row.course_id)
    return row


def _insert(actor: User, resolver: Resolver, rows: Sequence[Taken], held: int) -> None:
    if rows and held + len(rows) > MAX_ROWS:
        raise Refused(_("A record holds up to %s courses. Remove some first.") % MAX_ROWS)
    for row in rows:
        resolver.save_term(row)
    Taken.objects.bulk_create(rows)
    _changed(actor)


def _changed(actor: User, *course_ids: int | None) -> None:
    settle([actor.person_id], course_ids)
    domain_of(CATALOGUE).mark_changed()


def _already_there() -> Refused:
    return Refused(_("Your record has that course in that term already. Edit that entry instead."))
