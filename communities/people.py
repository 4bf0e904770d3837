"""People found through communities: those like the viewer, and the friends in a community."""

from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, QuerySet
from django.db.models.functions import Lower

from commons.accounts.people import Relation, relations
from communities.domain import DOMAIN
from communities.models import Community, Membership
from communities.models.community import page_of
from recommender.models import Person
from recommender.models.people import friends_of
from recommender.serving.people import people_like
from recommender.sql import Among, compiled

NAMED_FRIENDS = 3


class Similar(NamedTuple):
    person: Person
    relation: Relation
    # Smallest first, since a small community says the most about its members.
    communities: list[dict[str, str]]


class SimilarPeople:
    """The people like this one. Like a queryset, it works out only the slice that is asked for."""

    def __init__(self, person_id: int) -> None:
        self.person_id = person_id

    def __getitem__(self, wanted: slice) -> list[Similar]:
        matches = people_like(DOMAIN, self.person_id, wanted.start, wanted.stop)
        relation = relations(self.person_id, [match.person.pk for match in matches])
        shared = Community.objects.filter(pk__in=Among([pk for m in matches for pk in m.shared]))
        rows = shared.order_by("size", "pk").values_list("pk", "key", "title", "slug")
        named = {
            pk: {"item": key, "title": title, "url": page_of(slug)} for pk, key, title, slug in rows
        }
        rank = {pk: position for position, pk in enumerate(named)}
        return [
            Similar(
                person, relation[person.pk], [named[pk] for pk in sorted(ids, key=rank.__getitem__)]
            )
            for person, ids in matches
        ]


def friends_in(person_id: int, community_id: int) -> QuerySet[Person]:
    counted = Membership.objects.counted().filter(community=community_id, person=OuterRef("pk"))
    friends = Person.objects.filter(Exists(counted), pk__in=friends_of(person_id))
    return friends.order_by(Lower("name"), "pk")


def friends_for_header(person_id: int | None, community_id: int) -> dict[str, Any] | None:
    rows = _names(person=person_id, community=community_id) if person_id else []
    named = [Person(pk=pk, name=name) for pk, name in rows[:NAMED_FRIENDS]]
    return {"named": named, "more": len(rows) - len(named)} if rows else None


@compiled
def _names(*, person: int, community: int) -> QuerySet[Any, Any]:
    return friends_in(person, community).values_list("pk", "name")
