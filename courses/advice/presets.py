"""A student's saved controls."""

from dataclasses import replace
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

from django.db.models import QuerySet

from courses.advice.models import Preset
from courses.advice.wishes import Wish
from recommender.sql import compiled


class Saved(NamedTuple):
    id: int
    # Empty for a subject's.
    name: str
    query: str

    @property
    def subject(self) -> str:
        return "" if self.name else dict(parse_qsl(self.query))["subject"]


def of(person_id: int) -> list[Saved]:
    """Subjects first, and then by name."""
    return list(map(Saved._make, _saved(person=person_id)))


def for_subject(wish: Wish) -> Wish:
    """What is kept of it for its subject."""
    return replace(wish, chosen={"subject": wish.chosen.get("subject", "")})


@compiled
def _saved(*, person: int) -> QuerySet[Any, Any]:
    own = Preset.objects.filter(person=person).order_by("name", "subject")
    return own.values_list("pk", "name", "query")
