"""A person's memberships, ratings and requests for ownership: download, erasure and claims."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db.models import Case, F, Q, QuerySet, When

from commons.accounts.personal_data import Holding
from communities.actions.ownership import replace_last_owner
from communities.domain import DOMAIN
from communities.folding import fold
from communities.models import Community, Membership
from communities.models.community import recount
from recommender.builds.actions import forget
from recommender.models import Person, Viewer
from recommender.sql import Among


def _export(rows: QuerySet[Any], person: Person, *fields: str) -> list[dict[str, Any]]:
    """A community that the person may no longer open goes unnamed."""
    visible = Q(community__in=Community.objects.visible_to(Viewer(person.pk)))
    title = Case(When(visible, then=F("community__title")))
    found = rows.order_by("pk").values_list(title, *fields)
    return [dict(zip(("community", *fields), row, strict=True)) for row in found]


def _export_memberships(person: Person) -> list[dict[str, Any]]:
    fields = ("state", "role", "joined", "left", "activity", "hidden")
    return [
        row
        | {
            "state": Membership.State(row["state"]).name.lower(),
            "role": Membership.Role(row["role"]).name.lower(),
        }
        for row in _export(person.memberships.all(), person, *fields)
    ]


def _erase(person: Person) -> None:
    with _looking_after_communities(person):
        person.memberships.all().delete()


def _move(imported: Person, claimer: Person) -> None:
    with _looking_after_communities(imported, claimer):
        fold("person", imported.pk, claimer.pk)
    if claimer.memberships.filter(hidden=True).exists():
        forget(DOMAIN.key)


@contextmanager
def _looking_after_communities(*people: Person) -> Iterator[None]:
    """Hold these people's communities, then recount them and replace any last owner who went."""
    theirs = Membership.objects.filter(person__in=people)
    ids = list(theirs.values_list("community", flat=True))
    communities = Community.objects.filter(pk__in=Among(ids)).order_by("pk")
    locked = list(communities.select_for_update(no_key=True))
    owned = set(theirs.in_charge().values_list("community", flat=True))
    yield
    for community in locked:
        was_theirs = community.pk in owned and not community.archived
        if was_theirs and not community.memberships.in_charge().exists():
            replace_last_owner(community)
    recount(ids)
    DOMAIN.mark_changed()


# The first also moves the other two, which go by cascade when a person is erased.
MEMBERSHIP_HOLDINGS = [
    Holding("memberships", _export_memberships, _erase, _move),
    Holding(
        "community_ratings",
        lambda person: _export(person.community_ratings.all(), person, "stars", "rated"),
    ),
    Holding(
        "ownership_requests",
        lambda person: _export(person.ownership_requests.all(), person, "reason", "created"),
    ),
]
