"""The ways to an account: the sign-up policy, an invitation, the administrator's link."""

from allauth.account.models import EmailAddress
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from commons.accounts.actions.claiming import claim_invited
from commons.accounts.models import AdministratorLink, ClaimLink, Invitation, User, active_staff
from commons.site.models import SiteSettings
from recommender.errors import Forbidden, Refused, Unknown


def sign_up(username: str, email: str, password: str, invitation: Invitation | None = None) -> User:
    user = _unsaved(username, email, password)
    if invitation is None:
        if not SiteSettings.current().open_for_sign_up:
            raise Forbidden(_("Signing up needs an invitation."))
        require_accepted_address(email)
    elif invitation.email not in ("", email.lower()):
        raise Refused(_("This invitation is for another address."))
    with transaction.atomic():
        if invitation and not invitation.spend():
            raise Unknown(_("This invitation no longer works."))
        return _create(user)


def sign_up_to_claim(username: str, email: str, password: str, link: ClaimLink) -> User:
    user = _unsaved(username, email, password)
    with transaction.atomic():
        claim_invited(_create(user), link)
    return user


def first_administrator_link() -> str | None:
    """The path of a page that creates the first administrator, or None if the site has staff."""
    return None if active_staff().exists() else AdministratorLink.issue()


def create_first_administrator(
    username: str, email: str, password: str, link: AdministratorLink
) -> User:
    user = _unsaved(username, email, password)
    user.is_staff = user.is_superuser = True
    with transaction.atomic():
        SiteSettings.locked()  # Two different links, used at once, must not both find no staff.
        if not link.spend():
            raise Unknown(_("This site already has an administrator."))
        return _create(user)


def require_accepted_address(email: str) -> None:
    site = SiteSettings.current()
    if not site.accepts(email):
        message = _("This site takes only addresses at %(domains)s.")
        raise Refused(message % {"domains": ", ".join(site.domain_list)})


def _unsaved(username: str, email: str, password: str) -> User:
    """Hashing is slow on purpose, so it is done before the transaction takes its lock."""
    user = User(username=username, email=email)
    user.set_password(password)
    return user


def _create(user: User) -> User:
    try:
        user.save()
    except IntegrityError:
        raise Refused(_("This username is taken.")) from None
    EmailAddress.objects.create(user=user, email=user.email, primary=True, verified=False)
    return user
