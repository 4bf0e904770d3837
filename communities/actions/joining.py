"""What people do about their own membership: join or ask to, leave, and hide it."""

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from commons.accounts.models import User
from commons.notifications.actions import Thread, notify
from communities.actions.standings import move_to, require_another_owner, store
from communities.domain import DOMAIN
from communities.models import Community, Membership
from communities.permissions import require_active, standing
from recommender.builds.actions import forget
from recommender.errors import Forbidden
from recommender.models import Item, Viewer
from recommender.serving import attribution, taste

State = Membership.State


@transaction.atomic
def join(actor: User, community: Community, token: str = "", hidden: bool = False) -> Membership:
    """Join, accept an invitation or, in a moderated community, ask to join.

    Doing it again changes nothing, so a double click or a retry counts once. `token` is that of
    the card which led here, if one did. With `hidden`, the membership never shows.
    """
    community = Community.objects.lock(community)
    membership = set_hidden(actor, community, True) if hidden else standing(actor, community)
    if membership.is_current or membership.state == State.REQUESTED:
        return membership
    require_active(community)
    if membership.is_banned:
        raise Forbidden(_("You are banned from this community."))
    taste.dismissals(DOMAIN, actor.person_id).filter(item=community.pk).delete()
    if membership.state == State.INVITED:
        return move_to(membership, State.MEMBER)
    if community.visibility == Item.Visibility.PRIVATE:
        raise Forbidden(_("This community can be joined by invitation only."))
    place = attribution.credit_join(token, community.pk, Viewer.of(actor), membership.hidden)
    membership.via_id, membership.prompted = place or None, place is not None
    if community.visibility == Item.Visibility.PUBLIC:
        return move_to(membership, State.MEMBER)
    _announce_request(actor, community)
    return move_to(membership, State.REQUESTED)


@transaction.atomic
def leave(actor: User, community: Community) -> Membership:
    """Leave, or stop waiting to be let in."""
    community = Community.objects.lock(community)
    membership = standing(actor, community)
    if not (membership.is_current or membership.is_waiting):
        return membership
    require_another_owner(membership, community)
    return move_to(membership, State.LEFT)


@transaction.atomic
def decline_invitation(actor: User, community: Community) -> None:
    """Unlike `leave`, this never ends a membership, as a click on a stale page could."""
    membership = standing(actor, Community.objects.lock(community))
    if membership.state == State.INVITED:
        move_to(membership, State.LEFT)


@transaction.atomic
def set_hidden(actor: User, community: Community, hidden: bool) -> Membership:
    """A hidden membership counts nowhere. It can be chosen before joining, and outlasts a leave."""
    community = Community.objects.lock(community)
    membership = standing(actor, community)
    if membership.hidden == hidden:
        return membership
    # The builds may also still hold someone who has left.
    may_be_built = membership.pk is not None
    membership.hidden, membership.chose_hidden = hidden, True
    store(membership, changes_counts=membership.is_current)
    if hidden:
        taste.forget_visits(DOMAIN, actor.person_id, community)
    if hidden and may_be_built:
        forget(DOMAIN.key)
    return membership


def _announce_request(actor: User, community: Community) -> None:
    notify(
        community.memberships.managing().values_list("person", flat=True),
        _("%(name)s asks to join") % {"name": actor.person},
        reverse("join-requests", args=[community.slug]),
        actor=actor.person,
        item=community,
        thread=Thread(f"join-requests-{community.pk}", community.title),
    )
