"""Which rows of students' records others' recommendations may learn from."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db import transaction
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from courses.catalogue.models import CATALOGUE, Listing, Term
from courses.records.grading import NOT_SAT
from courses.records.models import Student, Taken
from recommender.models import Item, Person, domain_of
from recommender.sql import Among

# Plain text, which compares several times faster than an enumeration's members.
_IMPORTED, _TYPED = Taken.Source.IMPORTED.value, Taken.Source.TYPED.value
_FIELDS = ("pk", "person", "course", "term", "source", "grade", "points", "removed", "edited")


def settle(person_ids: Sequence[int], course_ids: Iterable[int | None] = ()) -> None:
    """Bring `counts`, `pools` and courses' sizes in line with these people's rows and choices.

    Call it inside every write. `course_ids` are those whose size may be wrong for another reason
    than a flag that changes here, such as a deleted row.
    """
    theirs = Taken.objects.filter(person__in=Among(person_ids), course__isnull=False)
    _settle(theirs, person_ids, course_ids)


def _settle(
    theirs: QuerySet[Taken], person_ids: Sequence[int], course_ids: Iterable[int | None]
) -> None:
    """`theirs` holds all or none of a person's rows for any one course."""
    rows = list(theirs.values_list(*_FIELDS, "counts", "pools", named=True))
    choices = Student.objects.filter(person__in=Among(person_ids))
    consenting = set(choices.filter(pools_grades=True).values_list("person", flat=True))
    withdrawn = set(choices.filter(withdrawn=True).values_list("person", flat=True))
    ranks = dict(Term.objects.values_list("pk", "rank"))

    replaced = _replaced(rows)
    pooled: set[int] = set()
    best: dict[tuple[int, int], tuple[bool, int, int]] = {}
    for pk, person, course, term, source, grade, points, removed, edited, *_flags in rows:
        imported = source == _IMPORTED
        if removed or pk in replaced or grade in NOT_SAT or not (imported or source == _TYPED):
            continue
        if person in withdrawn and (imported or edited):
            continue
        if pools := points is not None and (imported or person in consenting):
            pooled.add(pk)
        # Of several attempts, the latest whose grade may be learnt from.
        standing = pools, ranks.get(term, 0), pk
        best[person, course] = max(standing, best.get((person, course), standing))
    counted = {pk for _pools, _rank, pk in best.values()}

    _set(replaced, removed=True, edited=True)
    recounted = [row for row in rows if row.counts != (row.pk in counted)]
    repooled = {row.pk for row in rows if row.pools != (row.pk in pooled)}
    for flag, changed, wanted in (
        ("counts", {row.pk for row in recounted}, counted),
        ("pools", repooled, pooled),
    ):
        _set(changed & wanted, **{flag: True})
        _set(changed - wanted, **{flag: False})
    _resize([*filter(None, {*course_ids, *(row.course for row in recounted)})])


def follow(listing_ids: Sequence[int], course_ids: Sequence[int]) -> None:
    """After a merge or a split, rows belong to the course that their listing now has."""
    moved = Taken.objects.filter(listing__in=Among(listing_ids))
    moved.update(course=Subquery(Listing.objects.filter(pk=OuterRef("listing")).values("course")))
    theirs = Taken.objects.filter(course__in=Among(course_ids))
    _settle(theirs, list(theirs.values_list("person", flat=True).distinct()), course_ids)


@transaction.atomic
def after_suspension(people: Sequence[int], suspended: bool) -> None:
    if Person.objects.filter(pk__in=Among(people), realm=domain_of(CATALOGUE).realm).exists():
        theirs = Taken.objects.filter(person__in=Among(people))
        settle(people, theirs.values_list("course", flat=True))
        domain_of(CATALOGUE).mark_changed()


def courses_of(person_id: int) -> list[int | None]:
    return list(Taken.objects.filter(person=person_id).values_list("course", flat=True))


def _replaced(rows: Sequence[Any]) -> set[int]:
    """The imported rows for whose course and term the student has a row of their own."""
    own = {row[1:4] for row in rows if row.source != _IMPORTED and not row.removed}
    if not own:
        return set()
    return {r.pk for r in rows if r.source == _IMPORTED and not r.removed and r[1:4] in own}


def _set(ids: set[int], **flags: bool) -> None:
    if ids:
        Taken.objects.filter(pk__in=Among([*ids])).update(**flags)


def _resize(course_ids: Sequence[int]) -> None:
    if not course_ids:
        return
    items = Item.objects.filter(pk__in=Among(course_ids))
    # Locked first, so that the count sees whoever was adding the same course just now.
    list(items.order_by("pk").select_for_update(no_key=True).values_list("pk"))
    takers = Taken.objects.counted().filter(course=OuterRef("pk")).values("course")
    items.update(size=Coalesce(Subquery(takers.annotate(size=Count("*")).values("size")), 0))
