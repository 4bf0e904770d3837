"""Which friends allow what. It is asked afresh each time, so it ends with the friendship."""

from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from courses.advice.models import Sharing
from recommender.errors import Unknown
from recommender.models import Person
from recommender.models.people import friends_of
from recommender.sql import compiled

CHOICES = ("courses", "opinions", "view")


def allowing(choice: str, viewer: int) -> QuerySet[Sharing]:
    """The rows of the viewer's friends who have made that choice. A block ends a friendship."""
    return Sharing.objects.filter(person__in=friends_of(viewer), **{choice: True})


def lenders(viewer: int) -> dict[int, str]:
    """The names of the friends whose advice the viewer may see, by id."""
    return {pk: name or str(Person(pk=pk)) for pk, name in _lenders(viewer=viewer)}


def lender(viewer: int, friend: int) -> str:
    """Their name. A stranger, a friend who does not allow it and nobody are refused alike."""
    if name := lenders(viewer).get(friend):
        return name
    raise Unknown(_("No friend with that number lets you see their advice."))


@compiled
def _lenders(*, viewer: int) -> QuerySet[Any, Any]:
    return allowing("view", viewer).order_by("person__name").values_list("person", "person__name")
