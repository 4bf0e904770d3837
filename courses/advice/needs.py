"""The courses that would advance a student's programs."""

import math
from functools import lru_cache
from typing import Any, NamedTuple

from django.db.models import QuerySet, Subquery, TextField
from django.db.models.functions import Cast

from courses.catalogue.models import CATALOGUE, Listing
from courses.planning.programs import declared
from courses.planning.programs.models import Declaration
from courses.planning.programs.pieces import held_by
from courses.planning.programs.pools import Pool, Traits
from courses.planning.programs.progress import audit
from courses.records.models import Taken
from recommender.models import Catalogue, Item
from recommender.sql import Among, compiled


class Need(NamedTuple):
    course: int
    requirement: str
    # 1 where no other course will do, a half for one of ten, and a third for one of a hundred.
    urgency: float


def needs_of(person_id: int, *, graded: bool, without: frozenset[int] = frozenset()) -> list[Need]:
    """Each course with its narrowest unmet requirement: most urgent, then most taken, first.

    Unless `graded`, any pass meets a minimum grade, so that the list tells a friend of none.
    The courses in `without` count as not taken.
    """
    if not (programs := _declared(person=person_id)):
        return []
    state = programs[0][-2:]
    return _audited(person_id, graded, without, state, *programs, *_record(person=person_id))


def follows_a_program(person_id: int) -> bool:
    return bool(_declared(person=person_id))


@lru_cache(maxsize=64)
def _audited(
    person_id: int, graded: bool, without: frozenset[int], state: tuple[int, int], *inputs: Any
) -> list[Need]:
    """Kept while its inputs stay the same, because each move of a slider asks again."""
    held = [each if graded else each._replace(grade="") for each in held_by(person_id)]
    found = audit(declared.of(person_id), [each for each in held if each.course not in without])
    found.members = _members(state)
    options: dict[int, int] = {}
    for courses in sorted(found.fillers.values(), key=len, reverse=True):
        options |= dict.fromkeys(courses, len(courses))
    names = found.needed()
    urgency = {count: 1 / (1 + math.log10(count)) for count in set(options.values())}
    ordered = sorted((pk for (pk,) in _largest_first(ids=list(names))), key=options.__getitem__)
    return [Need(pk, names[pk], urgency[options[pk]]) for pk in ordered]


@lru_cache(maxsize=1)
def _members(state: tuple[int, int]) -> dict[Pool, dict[int, Traits]]:
    """Which courses a requirement takes is the same for everyone, until the catalogue changes."""
    return {}


@compiled
def _declared(*, person: int) -> QuerySet[Any, Any]:
    stamp = Subquery(Catalogue.objects.filter(key=CATALOGUE).values("items_stamp"))
    newest = Subquery(Listing.objects.order_by("-pk").values("pk")[:1])
    theirs = Declaration.objects.filter(person=person, program__removed=False)
    return theirs.values_list("program__definition", Cast("ticked", TextField()), stamp, newest)


@compiled
def _record(*, person: int) -> QuerySet[Any, Any]:
    theirs = Taken.objects.current().filter(person=person)
    return theirs.values_list("course", "term", "source", "grade", "credits")


@compiled
def _largest_first(*, ids: list[int]) -> QuerySet[Any, Any]:
    return Item.objects.filter(pk__in=Among(ids)).order_by("-size", "pk").values_list("pk")
