"""Steps that the membership actions share. The caller holds the community's lock."""

from collections.abc import Iterable

from django.utils import timezone
from django.utils.translation import gettext as _

from commons.notifications.actions import notify, withdraw
from communities.domain import DOMAIN
from communities.models import Community, Membership
from communities.models.community import recount
from recommender.errors import Refused


def move_to(membership: Membership, state: Membership.State) -> Membership:
    """Any role ends with the state in which it was held. Being hidden outlasts every state."""
    was_current, was_waiting = membership.is_current, membership.is_waiting
    if membership.state == Membership.State.INVITED:
        withdraw([invitation_thread(membership.pk)])
    if state == Membership.State.INVITED:
        membership.via, membership.prompted = None, False
    membership.state, membership.role = state, Membership.Role.MEMBER
    if membership.is_current or membership.is_waiting:
        membership.joined, membership.left = timezone.now(), None
    elif was_current:
        membership.left = timezone.now()
    elif was_waiting:
        membership.joined = membership.via = None
    return store(membership, changes_counts=was_current or membership.is_current)


def invitation_thread(membership_id: int) -> str:
    return f"invitation-{membership_id}"


def store(membership: Membership, changes_counts: bool = False) -> Membership:
    membership.edited = True
    membership.save()
    if changes_counts:
        recount([membership.community_id])
        DOMAIN.mark_changed()
    return membership


def is_last_owner(membership: Membership, community: Community) -> bool:
    """Whether a community that is still open would have nobody in charge without them."""
    owners = community.memberships.in_charge().values_list("pk", flat=True)
    return membership.is_owner and not community.archived and list(owners[:2]) == [membership.pk]


def require_another_owner(membership: Membership, community: Community) -> None:
    if is_last_owner(membership, community):
        raise Refused(
            _(
                "A community cannot lose its only owner. "
                "First make another member an owner, or archive it."
            )
        )


def tell(person_ids: Iterable[int], text: str, community: Community) -> None:
    """Good news, which leads to the community. `text` may name it as %(community)s."""
    words = text % {"community": community}
    notify(person_ids, words, community.get_absolute_url(), item=community)


def turn_away(person_ids: Iterable[int], text: str, community: Community) -> None:
    """News for people who know the community's name, but may be unable to open it."""
    notify(person_ids, text % {"community": community}, "/communities/")
