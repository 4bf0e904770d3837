"""Who is staff."""

from django.db import transaction
from django.utils.translation import gettext as _

from commons.accounts.models import Invitation, ResetLink, User, active_staff
from commons.site.models import SiteSettings
from commons.site.permissions import require_staff
from recommender.errors import Forbidden, Refused


@transaction.atomic
def set_staff(actor: User, user: User, is_staff: bool) -> None:
    """Make or unmake a member of staff. An administrator who is unmade is an ordinary member."""
    # Read again under the lock: two members of staff may be unmaking each other.
    SiteSettings.locked()
    actor.refresh_from_db()
    user.refresh_from_db()
    require_staff(actor)
    if not actor.may_appoint(user):
        raise Forbidden(_("Only an administrator may change an administrator."))
    if not is_staff:
        if not active_staff().exclude(pk=user.pk).exists():
            raise Refused(_("The site needs staff. Make someone else staff first."))
        user.is_superuser = False
        Invitation.objects.filter(issuer=user).delete()
        ResetLink.objects.filter(issuer=user).delete()
    user.is_staff = is_staff
    user.save(update_fields=["is_staff", "is_superuser"])
