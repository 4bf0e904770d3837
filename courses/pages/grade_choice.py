"""The published grades of one term, one instructor, both or neither."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from rest_framework import serializers

from courses.catalogue import terms
from courses.catalogue.distributions import Distribution, Published, Withheld
from courses.catalogue.models import Instructor
from recommender.errors import Unknown


class GradeParameters(serializers.Serializer):
    term = serializers.CharField(
        default="", allow_blank=True, max_length=terms.MAX_TERM, help_text="Such as `Fall 2019`."
    )
    instructor = serializers.CharField(
        default="", allow_blank=True, max_length=200, help_text="An id, or a name."
    )


class Choice(NamedTuple):
    term: str | None
    instructor: Instructor | None
    # None if there is nothing that may be shown.
    distribution: Distribution | None
    # What may be missing from it.
    withheld: list[Withheld]


def choose(grades: Published, term: str = "", instructor: str = "") -> Choice:
    name = _term(grades, term) if term else None
    teacher = _instructor(grades, instructor) if instructor else None
    wanted = name, teacher.pk if teacher else None
    groups = (grades.overall, *grades.terms, *grades.instructors, *grades.cells)
    found = next((g for g in groups if g and (g.term, g.instructor_id) == wanted), None)
    withheld = [
        each
        for each in grades.withheld
        # A term's total is whole even if its instructors are not shown apart.
        if name in (None, each.term) and (teacher or each.reason != "instructors")
    ]
    return Choice(name, teacher, found, withheld)


def terms_of(grades: Published) -> list[str]:
    """Newest first, with those that are withheld."""
    names = {*(each.label for each in grades.terms), *(each.term for each in grades.withheld)}
    return sorted(names, key=lambda name: (-terms.parse(name).rank, name))


def _term(grades: Published, text: str) -> str:
    name = terms.parse(text).name
    if name not in terms_of(grades):
        raise Unknown(_("This course has no grades for “%(term)s”.") % {"term": text})
    return name


def _instructor(grades: Published, text: str) -> Instructor:
    for each in grades.instructors:
        if text.casefold() in (str(each.instructor_id), each.label.casefold()):
            return Instructor(pk=each.instructor_id, name=each.label)
    is_id = text.isascii() and text.isdigit()
    if found := Instructor.objects.filter(**{"pk" if is_id else "name__iexact": text}).first():
        return found
    raise Unknown(_("There is no instructor “%(name)s”.") % {"name": text})
