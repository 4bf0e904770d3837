"""A person's record: download, erasure and claims."""

from typing import Any

from django.db.models import F

from commons.accounts.personal_data import Holding
from courses.catalogue.models import CATALOGUE
from courses.records.counting import courses_of, settle
from courses.records.models import Student, Taken
from recommender.builds.actions import forget
from recommender.models import Person

_FIELDS = ("title", "source", "grade", "points", "credits", "removed", "edited")


def _export(person: Person) -> dict[str, Any]:
    student = Student.of(person.pk)
    rows = Taken.objects.filter(person=person).order_by("term__rank", "pk")
    names = {"code": F("listing__code"), "when": F("term__name"), "by": F("instructor__name")}
    return {
        "pools_grades": student.pools_grades,
        "withdrawn": student.withdrawn,
        "courses": list(rows.values(*_FIELDS, **names)),
    }


def _erase(person: Person) -> None:
    if courses := courses_of(person.pk):
        Taken.objects.filter(person=person).delete()
        settle([], courses)


def _move(imported: Person, claimer: Person) -> None:
    """Where both have the same row, the claimer's stands. So do the claimer's choices."""
    if not (courses := courses_of(imported.pk)):
        return
    same = ("listing", "term", "source")
    held = set(Taken.objects.filter(person=claimer).values_list(*same))
    theirs = Taken.objects.filter(person=imported)
    theirs.filter(pk__in=[r[0] for r in theirs.values_list("pk", *same) if r[1:] in held]).delete()
    theirs.update(person=claimer)
    settle([claimer.pk], courses)
    # The builds have counted what now falls under the claimer's withdrawal.
    if Student.of(claimer.pk).withdrawn:
        forget(CATALOGUE)


HOLDING = Holding("course_record", _export, _erase, _move)
