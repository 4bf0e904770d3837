"""What members change about themselves."""

from allauth.account.models import EmailAddress
from django.db import transaction

from commons.accounts.actions.signing_up import require_accepted_address
from commons.accounts.models import User


def rename(actor: User, name: str) -> None:
    actor.person.name = " ".join(name.split())
    actor.person.save(update_fields=["name"])


@transaction.atomic
def replace_address(actor: User, email: str) -> EmailAddress:
    """Change the primary address at once, unverified: the way of a site that has no mail."""
    require_accepted_address(email)
    EmailAddress.objects.filter(user=actor, email=actor.email).delete()
    address = EmailAddress.objects.create(user=actor, email=email.lower(), verified=False)
    address.set_as_primary()
    return address
