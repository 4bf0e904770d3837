"""Asking to be a developer, and staff's answer."""

from collections.abc import Mapping

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from commons.accounts.models import User, active_staff
from commons.notifications.actions import Thread, notify
from commons.site.permissions import require_staff
from developers.models import MAX_PURPOSE, QUOTAS, Developer
from recommender.errors import Refused, Unknown
from recommender.models import Catalogue

MAX_QUOTA = 2_000_000_000


@transaction.atomic
def apply(actor: User, purpose: str) -> Developer:
    """Asking again changes nothing. Staff need nobody's approval."""
    if not 0 < len(purpose := purpose.strip()) <= MAX_PURPOSE:
        raise Refused(_("Say what you will build, in up to %d characters.") % MAX_PURPOSE)
    state = Developer.State.APPROVED if actor.is_staff else Developer.State.WAITING
    facts = {"purpose": purpose, "state": state}
    developer, is_new = Developer.objects.get_or_create(facts, person=actor.person)
    if is_new and not developer.is_approved:
        notify(
            active_staff().values_list("person", flat=True),
            _("%s asks to use the developer API.") % actor.person,
            reverse("staff-developers"),
            actor=actor.person,
            thread=Thread("developers"),
        )
    return developer


@transaction.atomic
def decide(
    actor: User, person_id: int, *, approved: bool, quotas: Mapping[str, int] | None = None
) -> Developer:
    """Without approval their keys open nothing, and their data is kept."""
    require_staff(actor)
    developer = Developer.objects.select_for_update().filter(person=person_id).first()
    if developer is None:
        raise Unknown(_("That person has not asked to be a developer."))
    for name, value in (quotas or {}).items():
        if name not in QUOTAS or not 1 <= value <= MAX_QUOTA:
            raise Refused(_("A quota is a whole number from 1 to %d.") % MAX_QUOTA)
        setattr(developer, name, value)
    before = developer.state
    developer.state = Developer.State.APPROVED if approved else Developer.State.REFUSED
    developer.save()
    state = Catalogue.State.OPEN if approved else Catalogue.State.CLOSED
    Catalogue.objects.filter(owner=person_id).update(state=state, **developer.catalogue_quotas())
    if developer.state != before:
        yes, no = (
            _("You can now create a catalogue."),
            _("You have no access to the developer API."),
        )
        notify([person_id], yes if approved else no, reverse("developers"))
    return developer
