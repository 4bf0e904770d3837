"""Shutting someone out of the whole site, and letting them back."""

from django.db import transaction
from django.utils.translation import gettext as _

from commons.accounts.models import Invitation, ResetLink, User
from commons.accounts.sessions import end_sessions
from commons.moderation.models import MAX_NOTE, Suspension
from commons.moderation.registry import AFTER_SUSPENSION
from commons.site.models import SiteSettings
from commons.site.permissions import require_staff
from recommender.errors import Forbidden, Refused, Unknown
from recommender.models import SITE_REALM, Person


def suspend(actor: User, person_id: int, reason: str = "") -> Person:
    """Close their account, and hide what they joined and wrote. Nothing is deleted."""
    with transaction.atomic():
        person = _set(actor, person_id, suspended=True)
        if len(reason) > MAX_NOTE:
            raise Refused(_("Keep the reason to %d characters.") % MAX_NOTE)
        facts = {"issuer_id": actor.person_id, "reason": reason}
        Suspension.objects.get_or_create(facts, person=person)
        Invitation.objects.filter(issuer__person=person).delete()
        ResetLink.objects.filter(issuer__person=person).delete()
    if hasattr(person, "account"):
        # They are refused already, but would work again once the suspension was lifted.
        end_sessions(person.account)
    return _spread(person)


def lift(actor: User, person_id: int) -> Person:
    with transaction.atomic():
        person = _set(actor, person_id, suspended=False)
        Suspension.objects.filter(person=person).delete()
    return _spread(person)


def subject(actor: User, person_id: int) -> Person:
    """The person, if the actor may suspend them or lift their suspension."""
    require_staff(actor)
    people = Person.objects.filter(realm=SITE_REALM).select_related("account")
    person = people.filter(pk=person_id).first()
    if person is None:
        raise Unknown(_("There is no such person."))
    # The actor remains, so the site never loses its last member of staff.
    if person.pk == actor.person_id:
        raise Refused(_("You cannot suspend yourself."))
    if hasattr(person, "account") and not actor.may_appoint(person.account):
        raise Forbidden(_("Only an administrator may change an administrator."))
    return person


def _set(actor: User, person_id: int, suspended: bool) -> Person:
    # Read again under the lock: two members of staff may be suspending each other.
    SiteSettings.locked()
    actor.refresh_from_db()
    person = subject(actor, person_id)
    if person.suspended != suspended:
        person.suspended = suspended
        person.save(update_fields=["suspended"])
        # Every session, key and sign-in checks this on each request.
        User.objects.filter(person=person).update(is_active=not suspended)
    return person


def _spread(person: Person) -> Person:
    for update in AFTER_SUSPENSION:
        update(person)
    return person
