"""Merging a duplicate community into the one that survives."""

from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from commons.accounts.models import User
from commons.content.pictures import delete_picture
from commons.notifications.actions import notify
from commons.site.permissions import require_staff
from communities.actions.admission import settle_waiting
from communities.domain import DOMAIN
from communities.folding import fold
from communities.merging import MOVERS
from communities.models import Community, Membership
from communities.models.community import recount
from communities.permissions import require_active
from recommender.builds.actions import forget
from recommender.errors import Refused
from recommender.models import Item

Role = Membership.Role


class Preview(NamedTuple):
    """What a merge would move. Like every count, it leaves hidden members out."""

    members: int
    already_members: int
    managers: int
    waiting: int
    bans: int
    # Members of either community whom the other has banned, and the owners among them.
    expelled: int
    expelled_owners: int
    ratings: int
    keeps_owners: bool


def preview(actor: User, duplicate: Community, survivor: Community) -> Preview:
    _require_mergeable(actor, duplicate, survivor)
    theirs, both = (
        duplicate.memberships,
        Membership.objects.filter(community__in=[duplicate, survivor]),
    )
    expelled = both.counted().filter(person__in=both.banned().values("person"))
    staying = survivor.memberships.counted().values("person")
    return Preview(
        members=theirs.counted().count(),
        already_members=theirs.counted().filter(person__in=staying).count(),
        managers=theirs.managing().count(),
        waiting=theirs.requested().count() + theirs.invited().count(),
        bans=theirs.banned().count(),
        expelled=expelled.count(),
        expelled_owners=expelled.filter(role=Role.OWNER).count(),
        ratings=duplicate.rating_count,
        keeps_owners=_needs_owners(duplicate, survivor),
    )


@transaction.atomic
def merge(actor: User, duplicate: Community, survivor: Community) -> Community:
    """The survivor keeps its details and its owners, and gains everything else."""
    # In the order of their ids, so that two merges cannot wait for each other.
    in_order = sorted([duplicate, survivor], key=lambda community: community.pk)
    locked = {community.pk: Community.objects.lock(community) for community in in_order}
    duplicate, survivor = locked[duplicate.pk], locked[survivor.pk]
    _require_mergeable(actor, duplicate, survivor)

    managers = list(duplicate.memberships.managing().values_list("person", flat=True))
    if not _needs_owners(duplicate, survivor):
        duplicate.memberships.filter(role=Role.OWNER).update(role=Role.MODERATOR, edited=True)
    fold("community", duplicate.pk, survivor.pk)
    Membership.objects.filter(via=duplicate.pk).update(via=survivor.pk)
    survivor.memberships.filter(via=survivor.pk).update(via=None)
    for move in MOVERS:
        move(duplicate, survivor)

    delete_picture(duplicate.picture)
    Community.objects.filter(merged_into=duplicate).update(merged_into=survivor)
    Community.objects.filter(pk=duplicate.pk).update(
        merged_into=survivor, archived=True, picture=""
    )
    settle_waiting(survivor)
    recount([duplicate.pk, survivor.pk])
    forget(DOMAIN.key)
    names = {"duplicate": duplicate, "survivor": survivor}
    text = _("Staff merged %(duplicate)s into %(survivor)s") % names
    notify(managers, text, survivor.get_absolute_url(), item=survivor)
    survivor.refresh_from_db()
    return survivor


def _require_mergeable(actor: User, duplicate: Community, survivor: Community) -> None:
    require_staff(actor)
    if duplicate == survivor:
        raise Refused(_("Choose two different communities."))
    require_active(survivor)
    if [duplicate.visibility, survivor.visibility].count(Item.Visibility.PRIVATE) == 1:
        raise Refused(
            _(
                "Only one of the two is private, so a merge would show its members and "
                "discussions to outsiders. A private community merges only with another."
            )
        )


def _needs_owners(duplicate: Community, survivor: Community) -> bool:
    banned = duplicate.memberships.banned().values("person")
    return not survivor.memberships.in_charge().exclude(person__in=banned).exists()
