"""Links that work once."""

import secrets
from datetime import timedelta
from hashlib import sha256
from typing import Any, ClassVar, Self

from django.db import models
from django.urls import reverse
from django.utils import timezone

from commons.accounts.models.user import User, active_staff
from recommender.models import Person


class OneTimeLink(models.Model):
    """A secret in a URL. Only its hash is kept, and using it deletes the row."""

    lifetime: ClassVar[timedelta]
    url_name: ClassVar[str]

    digest = models.CharField(max_length=64, unique=True, editable=False)
    expires = models.DateTimeField()

    class Meta:
        abstract = True

    @classmethod
    def issue(cls, **fields: Any) -> str:
        """Make a link and return its path, which cannot be worked out again."""
        token, now = secrets.token_urlsafe(32), timezone.now()
        cls._default_manager.filter(expires__lte=now).delete()
        cls._default_manager.create(digest=_digest(token), expires=now + cls.lifetime, **fields)
        return reverse(cls.url_name, args=[token])

    @classmethod
    def live(cls) -> models.QuerySet[Self]:
        return cls._default_manager.filter(expires__gt=timezone.now())

    @classmethod
    def find(cls, token: str) -> Self | None:
        return cls.live().filter(digest=_digest(token)).first()

    def spend(self) -> bool:
        """Use the link up. Of two callers at the same moment, only one gets True."""
        deleted, _ = self.live().filter(pk=self.pk).delete()
        return deleted > 0


class AdministratorLink(OneTimeLink):
    """Creates the first administrator of a site that has no staff."""

    lifetime = timedelta(days=7)
    url_name = "first-administrator"

    def __str__(self) -> str:
        return f"First administrator, until {self.expires}"

    @classmethod
    def live(cls) -> models.QuerySet[Self]:
        return super().live().filter(~models.Exists(active_staff()))


class Invitation(OneTimeLink):
    """Lets one person sign up, whatever the site's policy."""

    lifetime = timedelta(days=14)
    url_name = "invitation"

    # The only address that may use it, if any.
    email = models.EmailField(blank=True)
    issuer = models.ForeignKey(User, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"Invitation from {self.issuer}"

    @classmethod
    def live(cls) -> models.QuerySet[Self]:
        return super().live().filter(issuer__in=active_staff())


class ResetLink(OneTimeLink):
    """Sets a new password for a member who asked staff for help."""

    lifetime = timedelta(days=1)
    url_name = "reset-link"

    user = models.OneToOneField(User, models.CASCADE, related_name="+")
    issuer = models.ForeignKey(User, models.CASCADE, related_name="+")
    # Follows the password, so that the link dies when that changes in any other way.
    session_hash = models.CharField(max_length=128)

    def __str__(self) -> str:
        return f"Password reset for {self.user}"

    @classmethod
    def live(cls) -> models.QuerySet[Self]:
        return super().live().filter(issuer__in=active_staff())

    @classmethod
    def find(cls, token: str) -> Self | None:
        link = super().find(token)
        if link is None or link.session_hash != link.user.get_session_auth_hash():
            return None
        # Asked again, since the account may have become staff after the link was issued.
        return link if link.issuer.may_reset(link.user) else None


class ClaimLink(OneTimeLink):
    """Hands an imported person's history to one account, which may sign up with it."""

    lifetime = timedelta(days=14)
    url_name = "claim-link"

    history = models.OneToOneField(Person, models.CASCADE, related_name="+")
    issuer = models.ForeignKey(User, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"Invitation to claim {self.history}"

    @classmethod
    def live(cls) -> models.QuerySet[Self]:
        return super().live().filter(issuer__in=active_staff(), history__suspended=False)


def _digest(token: str) -> str:
    return sha256(token.encode()).hexdigest()
