"""A student's major and year, which are among their Person's attributes."""

from django.db.models import Count

from recommender.models import SITE_REALM, Person
from recommender.models.people import Stated

NAMES = ("major", "year")
MAX_LENGTH = 100
# What fewer people have written is theirs, and is not suggested to others.
COMMON = 5
MAX_SUGGESTIONS = 500


def of(person: Person) -> dict[str, str]:
    return {name: str(person.attributes.get(name, "")) for name in NAMES}


def known(name: str) -> list[str]:
    """The majors, or the years, that are in common use."""
    people = Person.objects.filter(realm=SITE_REALM)
    values = people.values_list(Stated(name)).annotate(holders=Count("*"))
    commonest = values.filter(holders__gte=COMMON).order_by("-holders")[:MAX_SUGGESTIONS]
    return sorted({str(value) for value, _holders in commonest if value is not None})
