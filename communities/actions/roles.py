"""What managers do about a person: appoint, remove, ban and unban.

None of these reveals a hidden member. A ban works on anyone, and the others answer as they would
for a stranger.
"""

from django.db import transaction
from django.utils.translation import gettext as _

from commons.accounts.models import User
from communities.actions.standings import move_to, require_another_owner, store, tell, turn_away
from communities.models import Community, Membership
from communities.permissions import require_above, require_manager, require_owner, standing_of
from recommender.errors import Refused
from recommender.models import Person

Role, State = Membership.Role, Membership.State


@transaction.atomic
def set_role(actor: User, community: Community, person: Person, role: int) -> Membership:
    """Owners give and take roles. Anyone may step down."""
    community = Community.objects.lock(community)
    membership = standing_of(person.pk, community)
    if person.pk != actor.person_id or role > membership.role:
        require_owner(actor, community)
    if not (membership.is_known_to_managers or (membership.is_current and person == actor.person)):
        raise Refused(_("Only someone in the member list can be given a role."))
    if role == membership.role:
        return membership
    if role > membership.role and not community.memberships.present().filter(person=person):
        raise Refused(_("Only someone who can sign in can be given a role."))
    require_another_owner(membership, community)
    membership.role = role
    if person.pk != actor.person_id:
        announce_role(membership, community)
    return store(membership)


@transaction.atomic
def remove(actor: User, community: Community, person: Person) -> None:
    """End a membership. Unlike a ban, it lets them come back the way anyone else would."""
    community = Community.objects.lock(community)
    membership = _subject(actor, community, person)
    if membership.is_current:
        move_to(membership, State.LEFT)
        turn_away([person.pk], _("You were removed from %(community)s"), community)


@transaction.atomic
def ban(actor: User, community: Community, person: Person) -> None:
    """End any membership, request or invitation, and keep the person out."""
    community = Community.objects.lock(community)
    membership = _subject(actor, community, person)
    if membership.is_current:
        turn_away([person.pk], _("You were banned from %(community)s"), community)
    move_to(membership, State.BANNED)


@transaction.atomic
def unban(actor: User, community: Community, person: Person) -> None:
    """They may join again. They are not put back."""
    community = Community.objects.lock(community)
    require_manager(actor, community)
    if (membership := standing_of(person.pk, community)).is_banned:
        move_to(membership, State.LEFT)


def announce_role(membership: Membership, community: Community) -> None:
    text = {
        Role.MEMBER: _("You no longer manage %(community)s"),
        Role.MODERATOR: _("You are now a moderator of %(community)s"),
        Role.OWNER: _("You are now an owner of %(community)s"),
    }
    tell([membership.person_id], text[Role(membership.role)], community)


def _subject(actor: User, community: Community, person: Person) -> Membership:
    membership = standing_of(person.pk, community)
    require_above(actor, community, membership)
    if person.pk == actor.person_id:
        raise Refused(_("You cannot do this to yourself. Leave the community instead."))
    require_another_owner(membership, community)
    return membership
