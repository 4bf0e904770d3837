"""Who may do what to a community. Staff may do whatever its owners may."""

from django.utils.translation import gettext as _

from commons.accounts.models import User
from communities.models import Community, Membership
from recommender.errors import Forbidden, Refused


def require_owner(actor: User, community: Community) -> None:
    if not (actor.is_staff or standing(actor, community).is_owner):
        raise Forbidden(_("Only the community’s owners can do this."))


def may_manage(actor: User, community: Community) -> bool:
    return actor.is_staff or standing(actor, community).is_manager


def require_manager(actor: User, community: Community) -> None:
    if not may_manage(actor, community):
        raise Forbidden(_("Only the community’s owners and moderators can do this."))


def require_above(actor: User, community: Community, subject: Membership) -> None:
    """Moderators act on members, and only owners act on moderators and owners."""
    require_manager(actor, community)
    if subject.is_manager:
        require_owner(actor, community)


def require_member(actor: User, community: Community) -> None:
    if not standing(actor, community).is_current:
        raise Forbidden(_("Join the community first."))


def require_active(community: Community) -> None:
    if community.archived:
        raise Refused(_("This community is archived, so it cannot be changed."))


def standing(actor: User, community: Community) -> Membership:
    """The actor's membership as it is now. For a stranger, an unsaved one in the state LEFT."""
    return standing_of(actor.person_id, community)


def standing_of(person_id: int, community: Community) -> Membership:
    stored = community.memberships.filter(person=person_id).first()
    return stored or Membership(
        person_id=person_id, community=community, state=Membership.State.LEFT
    )
