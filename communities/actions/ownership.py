"""Finding an owner for a community that has none, or is about to lose its last."""

from django.db import transaction
from django.db.models import F
from django.urls import reverse
from django.utils.translation import gettext as _

from commons.accounts.models import User
from commons.accounts.models.user import active_staff
from commons.notifications.actions import notify
from commons.site.permissions import require_staff
from communities.actions.admission import settle_waiting
from communities.actions.roles import announce_role
from communities.actions.standings import store, turn_away
from communities.domain import DOMAIN
from communities.models import Community, Membership, OwnershipRequest
from communities.permissions import require_member
from recommender.errors import Refused


@transaction.atomic
def ask_to_own(actor: User, community: Community, reason: str = "") -> OwnershipRequest:
    community = Community.objects.lock(community)
    require_member(actor, community)
    if community.memberships.in_charge().exists():
        raise Refused(_("This community already has an owner."))
    request, is_new = community.ownership_requests.update_or_create(
        person=actor.person, defaults={"reason": reason}
    )
    if is_new:
        notify(
            active_staff().values_list("person", flat=True),
            _("%(name)s asks to own %(community)s")
            % {"name": actor.person, "community": community},
            reverse("ownership-requests"),
            actor=actor.person,
            item=community,
        )
    return request


def withdraw_request(actor: User, community: Community) -> None:
    community.ownership_requests.filter(person=actor.person_id).delete()


@transaction.atomic
def answer_request(actor: User, request_id: int, approve: bool) -> None:
    """Approving one request declines the others for the same community."""
    require_staff(actor)
    waiting = OwnershipRequest.objects.waiting()
    if found := waiting.filter(pk=request_id).first():
        community = Community.objects.lock(found.community)
    # Read again under the lock: another member of staff may have answered meanwhile.
    if not (found and waiting.filter(pk=request_id).exists()):
        raise Refused(_("That request is no longer waiting."))
    closed = community.ownership_requests.filter(**{} if approve else {"pk": request_id})
    declined = set(waiting.filter(pk__in=closed).values_list("person", flat=True))
    closed.delete()
    if approve:
        _make_owner(community.memberships.get(person=found.person_id), community)
        declined.remove(found.person_id)
    turn_away(declined, _("Staff declined your request to own %(community)s"), community)


def replace_last_owner(community: Community) -> None:
    """Hand over to the longest-standing moderator, or else archive. The caller holds the lock.

    This is for an owner who goes without the chance to choose, as when an account is deleted.
    """
    moderators = community.memberships.managing().present()
    if heir := moderators.order_by(F("joined").asc(nulls_first=True), "pk").first():
        _make_owner(heir, community)
    else:
        community.archived = True
        community.save(update_fields=["archived"])
        settle_waiting(community)
        DOMAIN.mark_changed()


def _make_owner(membership: Membership, community: Community) -> None:
    membership.role = Membership.Role.OWNER
    announce_role(store(membership), community)
