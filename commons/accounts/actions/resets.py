"""Password resets through staff, for when mail cannot do it."""

from django.db import transaction
from django.utils.translation import gettext as _

from commons.accounts.models import ResetLink, User
from commons.site.models import SiteSettings
from commons.site.permissions import require_staff
from recommender.errors import Forbidden, Unknown


@transaction.atomic
def issue_reset_link(actor: User, user: User) -> str:
    """The path of a page that sets the user's password. It replaces any earlier one."""
    require_staff(actor)
    if not actor.may_reset(user):
        raise Forbidden(_("You may not issue a reset link for this account."))
    SiteSettings.locked()  # So that a double click issues one link after the other.
    ResetLink.objects.filter(user=user).delete()
    return ResetLink.issue(user=user, issuer=actor, session_hash=user.get_session_auth_hash())


def reset_password(link: ResetLink, password: str) -> None:
    """Ends the account's sessions. It verifies no address, since the link came from staff."""
    link.user.set_password(password)
    with transaction.atomic():
        if not link.spend():
            raise Unknown(_("This link no longer works."))
        link.user.save(update_fields=["password"])
