"""Taking one's data away: a copy of it, or all of it for good."""

from typing import Any

from allauth.account.models import EmailAddress
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from commons.accounts.models import Invitation, User, active_staff
from commons.accounts.personal_data import HOLDINGS
from commons.accounts.sessions import end_sessions
from commons.site.models import SiteSettings
from recommender.errors import Forbidden, Refused
from recommender.people import identity, ties


def download(actor: User) -> dict[str, Any]:
    """Ready for Django's JSON encoder."""
    account = User.objects.values("username", "email", "is_staff", "date_joined", "last_login")
    addresses = EmailAddress.objects.filter(user=actor).order_by("pk")
    return {
        "exported": timezone.now(),
        "account": {
            **account.get(pk=actor.pk),
            "addresses": list(addresses.values("email", "verified", "primary")),
            "api_keys": list(actor.keys.values("name", "prefix", "created")),
        },
        **{holding.name: holding.export(actor.person) for holding in HOLDINGS},
    }


def delete_account(actor: User) -> None:
    """The caller has asked for the password again."""
    with transaction.atomic():
        SiteSettings.locked()  # The last two members of staff may be leaving at once.
        (person,) = ties.lock(actor.person_id)
        if person.suspended:
            raise Forbidden(_("A suspended account cannot be deleted."))
        require_replaceable(actor)
        for holding in HOLDINGS:
            holding.erase(person)
        addresses = EmailAddress.objects.filter(user=actor).values_list("email", flat=True)
        Invitation.objects.filter(email__in={actor.email, *addresses} - {""}).delete()
        User.objects.filter(pk=actor.pk).delete()
        identity.erase(person)
    end_sessions(actor)


def require_replaceable(actor: User) -> None:
    if list(active_staff().values_list("pk", flat=True)[:2]) == [actor.pk]:
        raise Refused(_("The site needs staff. Make someone else staff first."))
