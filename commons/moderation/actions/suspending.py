"""Shutting someone out of the whole site, and letting them back."""

from django.db import transaction
from django.utils.translation import gettext as _

from commons.accounts.models import User
from commons.moderation.models import MAX_NOTE
from commons.site.models import SiteSettings
from commons.site.permissions import require_staff
from recommender.errors import Forbidden, Refused, Unknown
from recommender.models import SITE_REALM, Person
from recommender.people import suspension
from recommender.people.identity import domains_of
from recommender.spam import verdicts


def suspend(actor: User, person_id: int, reason: str = "") -> Person:
    """Close their account, and hide what they joined and wrote. Nothing is deleted."""
    with transaction.atomic():
        person = _locked_subject(actor, person_id)
        if len(reason) > MAX_NOTE:
            raise Refused(_("Keep the reason to %d characters.") % MAX_NOTE)
        suspension.suspend(SITE_REALM, [person.pk], actor.person_id, reason)
    return _spread(person)


def lift(actor: User, person_id: int) -> Person:
    with transaction.atomic():
        person = _locked_subject(actor, person_id)
        if person.suspended:
            verdicts.overrule(domains_of(SITE_REALM)[0], person.pk, actor.person_id)
            suspension.lift(SITE_REALM, [person.pk])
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


def _locked_subject(actor: User, person_id: int) -> Person:
    # Read again under the lock: two members of staff may be suspending each other.
    SiteSettings.locked()
    actor.refresh_from_db()
    return subject(actor, person_id)


def _spread(person: Person) -> Person:
    person.refresh_from_db()
    suspension.spread([person.pk], person.suspended)
    return person
