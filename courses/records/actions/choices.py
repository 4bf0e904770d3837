"""A student's major and year, and what they let others' recommendations learn from."""

from django.db import transaction
from django.utils.translation import gettext as _

from commons.accounts.models import User
from courses.catalogue.models import CATALOGUE
from courses.records import studies
from courses.records.counting import settle
from courses.records.models import Student
from recommender.builds.actions import forget
from recommender.errors import Refused
from recommender.models import domain_of
from recommender.people import ties


@transaction.atomic
def set_studies(actor: User, **wanted: str) -> None:
    """Set `major`, `year` or both. An empty one is removed, and no import brings it back."""
    (person,) = ties.lock(actor.person_id)
    current = studies.of(person)
    for name, given in wanted.items():
        value = " ".join(given.split())
        if len(value) > studies.MAX_LENGTH or not value.isprintable():
            raise Refused(_("Write plain text of up to %s characters.") % studies.MAX_LENGTH)
        if value == current[name]:
            continue
        # One spelling, so that students of one major are one group.
        alike = (each for each in studies.known(name) if each.casefold() == value.casefold())
        person.attributes[name] = next(alike, value)
        if not value:
            del person.attributes[name]
        person.edited = sorted({*person.edited, name})
    if studies.of(person) != current:
        person.save(update_fields=["attributes", "edited"])
        domain_of(CATALOGUE).mark_changed()


@transaction.atomic
def set_sharing(
    actor: User, pools_grades: bool | None = None, withdrawn: bool | None = None
) -> None:
    """Taking something back also drops the builds that have learnt from it."""
    ties.lock(actor.person_id)
    student = Student.of(actor.person_id)
    pooled, was_withdrawn = student.pools_grades, student.withdrawn
    student.pools_grades = pooled if pools_grades is None else pools_grades
    student.withdrawn = was_withdrawn if withdrawn is None else withdrawn
    if (student.pools_grades, student.withdrawn) == (pooled, was_withdrawn):
        return
    student.save()
    settle([actor.person_id])
    if student.pools_grades < pooled or student.withdrawn > was_withdrawn:
        forget(CATALOGUE)
    else:
        domain_of(CATALOGUE).mark_changed()
