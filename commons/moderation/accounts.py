"""The site's accounts, as the engine's suspensions and limits need them."""

from collections.abc import Sequence

from django.db.models import Q
from django.utils import timezone

from commons.accounts.models import Invitation, ResetLink, User
from commons.accounts.sessions import end_sessions
from commons.moderation.models import Suspension
from commons.site.models import SiteSettings
from recommender.models.accounts import Accounts
from recommender.newcomers import NEW_FOR
from recommender.sql import Among


def _staff(ids: Sequence[int]) -> set[int]:
    staff = User.objects.filter(Q(is_staff=True) | Q(is_superuser=True), person__in=Among(ids))
    return set(staff.values_list("person", flat=True))


def _is_new(person_id: int) -> bool:
    recent = User.objects.filter(date_joined__gt=timezone.now() - NEW_FOR, is_staff=False)
    return recent.filter(person=person_id).exists()


def _close(ids: Sequence[int], issuer: int | None, reason: str) -> None:
    # Every session, key and sign-in checks this on each request.
    User.objects.filter(person__in=Among(ids)).update(is_active=False)
    records = (Suspension(person_id=pk, issuer_id=issuer, reason=reason) for pk in ids)
    Suspension.objects.bulk_create(records, ignore_conflicts=True)
    Invitation.objects.filter(issuer__person__in=Among(ids)).delete()
    ResetLink.objects.filter(issuer__person__in=Among(ids)).delete()


def _reopen(ids: Sequence[int]) -> None:
    User.objects.filter(person__in=Among(ids)).update(is_active=True)
    Suspension.objects.filter(person__in=Among(ids)).delete()


def sign_out(ids: Sequence[int], suspended: bool) -> None:
    """Their sessions are refused already, but would work again once the suspension was lifted."""
    if suspended and (users := list(User.objects.filter(person__in=Among(ids)))):
        end_sessions(*users)


SITE_ACCOUNTS = Accounts(SiteSettings.locked, _staff, _is_new, _close, _reopen)
