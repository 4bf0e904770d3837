"""Giving an imported person's history to the account of the same person."""

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from commons.accounts import people
from commons.accounts.models import ClaimLink, User
from commons.accounts.personal_data import HOLDINGS
from commons.notifications.actions import notify
from commons.site.permissions import require_staff
from recommender.errors import Forbidden, Refused, Unknown
from recommender.models import Person, Viewer
from recommender.people import identity, ties


def announce_offers(user: User) -> None:
    """The user has just proved an address: tell them if a history waits under it."""
    if people.offered_to(user).exists():
        text = _("There is a history here under your address. Is it yours?")
        notify([user.person_id], text, reverse("your-data"))


@transaction.atomic
def claim_offered(actor: User, person_id: int) -> None:
    _claim(actor, _offer(actor, person_id).pk)


@transaction.atomic
def refuse_offered(actor: User, person_id: int) -> None:
    """It is someone else's: the history loses the address, and no import puts it back."""
    (history,) = ties.lock(_offer(actor, person_id).pk)
    history.email, history.edited = "", [*history.edited, "email"]
    history.save(update_fields=["email", "edited"])


@transaction.atomic
def invite_to_claim(actor: User, person_id: int) -> str:
    """The path of a page where one person can claim the history. It replaces any earlier one."""
    require_staff(actor)
    ties.lock(people.find_person(Viewer.of(actor), person_id).pk)
    _require_unclaimed(person_id)
    ClaimLink.objects.filter(history=person_id).delete()
    return ClaimLink.issue(history_id=person_id, issuer=actor)


def revoke_claim_link(actor: User, person_id: int) -> None:
    require_staff(actor)
    ClaimLink.objects.filter(history=people.find_person(Viewer.of(actor), person_id)).delete()


@transaction.atomic
def claim_invited(actor: User, link: ClaimLink | None) -> None:
    # The people before the link, as in a claim by address, or the two could deadlock.
    if link is None or not (ties.lock(link.history_id, actor.person_id) and link.spend()):
        raise Unknown(_("This invitation no longer works."))
    _claim(actor, link.history_id)


def _offer(actor: User, person_id: int) -> Person:
    history = people.offered_to(actor).filter(pk=person_id).first()
    if history is None:
        raise Unknown(_("No such history is on offer to you."))
    return history


def _claim(actor: User, person_id: int) -> None:
    history, heir = ties.lock(person_id, actor.person_id)
    if heir.suspended:
        raise Forbidden(_("A suspended account cannot claim a history."))
    _require_unclaimed(person_id)
    for holding in HOLDINGS:
        holding.move(history, heir)
    identity.absorb(history, heir)


def _require_unclaimed(person_id: int) -> None:
    if not people.unclaimed().filter(pk=person_id).exists():
        raise Refused(_("This person has an account or is suspended, so nobody can claim them."))
