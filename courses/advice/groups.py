"""The students of one major or year, and what a reason calls them."""

from typing import Any

from django.db.models import QuerySet, Subquery
from django.db.models.lookups import Exact
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from courses.records.studies import NAMES
from recommender.flexrecs.relations import Ask
from recommender.models import SITE_REALM, Person
from recommender.models.people import Stated
from recommender.sql import compiled

_YEARS = {
    "freshman": gettext_noop("freshmen"),
    "sophomore": gettext_noop("sophomores"),
    "junior": gettext_noop("juniors"),
    "senior": gettext_noop("seniors"),
}


def peers(names: tuple[str, ...], ask: Ask) -> QuerySet[Any, Any]:
    asker = Person.objects.filter(pk=ask.person)
    same: list[Any] = [Exact(Stated(n), Subquery(asker.values_list(Stated(n)))) for n in names]
    return Person.objects.filter(*same, realm=SITE_REALM, suspended=False).values_list("pk")


def called(names: tuple[str, ...], ask: Ask) -> str:
    """Such as “CS juniors”."""
    words = _("students")
    if not names:
        return words
    ((major, year),) = _studies(person=ask.person)
    if "year" in names:
        known = _YEARS.get(str(year).casefold())
        words = _(known) if known else _("students of year %s") % year
    return f"{major} {words}" if "major" in names else words


@compiled
def _studies(*, person: int) -> QuerySet[Any, Any]:
    return Person.objects.filter(pk=person).values_list(*map(Stated, NAMES))
