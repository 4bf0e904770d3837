"""Letting people in: answering requests, and inviting."""

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from commons.accounts.models import User
from commons.notifications.actions import Thread, notify, withdraw
from communities.actions.standings import invitation_thread, move_to, tell, turn_away
from communities.domain import DOMAIN
from communities.models import Community, Membership
from communities.models.community import recount
from communities.permissions import require_active, require_manager, standing_of
from recommender.errors import Refused
from recommender.models import Item, Person
from recommender.models.people import kept_apart

State = Membership.State


@transaction.atomic
def answer_request(actor: User, community: Community, person: Person, approve: bool) -> None:
    community = Community.objects.lock(community)
    require_manager(actor, community)
    request = community.memberships.requested().filter(person=person)
    if not request.exists():
        raise Refused(_("That request is no longer waiting."))
    (_approve if approve else _decline)(request, community)


@transaction.atomic
def invite(actor: User, community: Community, username: str) -> Membership:
    """Inviting someone who has asked to join lets them in."""
    community = Community.objects.lock(community)
    require_manager(actor, community)
    require_active(community)
    # One answer for all of these, so that it gives away neither a block nor a hidden member.
    unavailable = Refused(_("Nobody with that username can be invited."))
    person = Person.objects.filter(
        account__username__iexact=username, account__is_active=True, suspended=False
    ).first()
    if person is None or person.pk in kept_apart(actor.person_id):
        raise unavailable
    membership = standing_of(person.pk, community)
    if membership.is_current:
        known = Refused(_("%(name)s is already a member.") % {"name": person})
        raise unavailable if membership.hidden else known
    if membership.is_banned:
        raise Refused(_("%(name)s is banned. Lift the ban first.") % {"name": person})
    if membership.state == State.REQUESTED:
        answer_request(actor, community, person, approve=True)
        membership.refresh_from_db()
    elif membership.state != State.INVITED:
        membership.via = None
        move_to(membership, State.INVITED)
        text = _("You are invited to join %(community)s") % {"community": community}
        thread = Thread(invitation_thread(membership.pk))
        notify([person.pk], text, reverse("own-invitations"), thread=thread)
    return membership


@transaction.atomic
def revoke_invitation(actor: User, community: Community, person: Person) -> None:
    community = Community.objects.lock(community)
    require_manager(actor, community)
    _revoke(community.memberships.invited().filter(person=person))


def settle_waiting(community: Community) -> None:
    """Leave nobody waiting for an answer that cannot come. The caller holds the lock.

    Requests are approved once anyone may join, and declined once nobody may ask. Invitations
    stand until the community is archived.
    """
    requests = community.memberships.requested()
    if community.archived:
        _revoke(community.memberships.invited())
    if community.archived or community.visibility == Item.Visibility.PRIVATE:
        _decline(requests, community)
    elif community.visibility == Item.Visibility.PUBLIC:
        _approve(requests, community)


def _approve(requests: QuerySet[Membership], community: Community) -> None:
    people = list(requests.values_list("person", flat=True))
    if requests.update(state=State.MEMBER, joined=timezone.now()):
        recount([community.pk])
        DOMAIN.mark_changed()
        tell(people, _("You are now a member of %(community)s"), community)


def _decline(requests: QuerySet[Membership], community: Community) -> None:
    people = list(requests.values_list("person", flat=True))
    requests.update(state=State.LEFT, joined=None, via=None)
    turn_away(people, _("Your request to join %(community)s was declined"), community)


def _revoke(invitations: QuerySet[Membership]) -> None:
    withdraw(map(invitation_thread, invitations.values_list("pk", flat=True)))
    invitations.update(state=State.LEFT, joined=None)
