"""Joining and leaving."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from commons.accounts.models import User
from communities.domain import DOMAIN
from communities.models import Community, Membership
from communities.models.community import recount
from communities.permissions import standing
from recommender.errors import Forbidden, Refused
from recommender.models import Item, Viewer
from recommender.serving import attribution


@transaction.atomic
def join(actor: User, community: Community, token: str = "") -> Membership:
    """Joining again changes nothing, so a double click or a retry counts once.

    `token` is that of the card which led here, if one did.
    """
    community = Community.objects.lock(community)
    membership = standing(actor, community)
    if membership.is_current:
        return membership
    if community.visibility != Item.Visibility.PUBLIC:
        raise Forbidden(_("This community is not open to new members."))
    membership.via_id = attribution.credit_join(token, community.pk, Viewer.of(actor))
    membership.state, membership.joined = Membership.State.MEMBER, timezone.now()
    return _save(membership)


@transaction.atomic
def leave(actor: User, community: Community) -> Membership:
    community = Community.objects.lock(community)
    membership = standing(actor, community)
    if not membership.is_current:
        return membership
    owners = community.memberships.current().filter(role=Membership.Role.OWNER)
    if membership.is_owner and owners.count() == 1:
        raise Refused(_("You are this community’s only owner, so you cannot leave it."))
    membership.state, membership.role = Membership.State.LEFT, Membership.Role.MEMBER
    return _save(membership)


def _save(membership: Membership) -> Membership:
    membership.edited = True
    membership.save()
    recount([membership.community_id])
    DOMAIN.mark_changed()
    return membership
