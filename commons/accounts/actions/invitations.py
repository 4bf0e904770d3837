"""Invitations to sign up."""

from django.db import transaction

from commons.accounts.models import Invitation, User
from commons.site.permissions import require_staff


@transaction.atomic
def invite(actor: User, email: str = "") -> str:
    """The path of a page where one person can sign up. It replaces any other for that address."""
    require_staff(actor)
    if email:
        Invitation.objects.filter(email=email.lower()).delete()
    return Invitation.issue(issuer=actor, email=email.lower())


def revoke_invitation(actor: User, invitation_id: int) -> bool:
    """False if it was already used or revoked."""
    require_staff(actor)
    deleted, _ = Invitation.objects.filter(pk=invitation_id).delete()
    return deleted > 0
