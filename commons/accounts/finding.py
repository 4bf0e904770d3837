"""Finding members by name. Addresses, keys and usernames are not in the index."""

from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from recommender.models import Block, Person, Viewer
from recommender.search import Index, Scope, search
from recommender.sql import Among, compiled

PEOPLE = Index("person", Person, title=("name",))


def _findable(viewer: Viewer) -> QuerySet[Person]:
    """Someone without an account is left out, because they have no way to opt out."""
    blocking = Block.objects.filter(person=viewer.person_id, blocked=OuterRef("pk"))
    blocked = Block.objects.filter(person=OuterRef("pk"), blocked=viewer.person_id)
    members = Person.objects.filter(account__is_active=True, suspended=False, opted_out=False)
    return members.filter(~Exists(blocking), ~Exists(blocked))


MEMBERS = Scope(PEOPLE, _findable)


def find_people(viewer: Viewer, text: str, limit: int, offset: int = 0) -> list[tuple[int, str]]:
    """Ids and names. Among equal matches the newest member comes first."""
    ids = [hit.id for hit in search(MEMBERS, viewer, text, offset + limit)[offset:]]
    return sorted(_names(ids=ids), key=lambda row: ids.index(row[0])) if ids else []


@compiled
def _names(*, ids: list[int]) -> QuerySet[Any, Any]:
    return Person.objects.filter(pk__in=Among(ids)).values_list("pk", "name")
