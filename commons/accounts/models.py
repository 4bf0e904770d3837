import secrets
from datetime import timedelta
from hashlib import sha256
from typing import Any, ClassVar, Self
from uuid import uuid4

from django.contrib.auth.models import AbstractUser
from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone

from recommender.models import SITE_REALM, Person
from recommender.models.people import MAX_NAME


class User(AbstractUser):
    """Someone who can sign in. Their name and history belong to their Person."""

    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    person = models.OneToOneField(Person, models.PROTECT, related_name="account", editable=False)

    def save(self, *args: Any, **kwargs: Any) -> None:
        # django-allauth looks addresses up in lower case, and `createsuperuser` keeps capitals.
        self.email = self.email.lower()
        with transaction.atomic():
            if self.person_id is None:
                # A generated key, so that no import can land on an account by naming its username.
                self.person = Person.objects.create(
                    realm=SITE_REALM, key=uuid4().hex, name=self.username[:MAX_NAME]
                )
            super().save(*args, **kwargs)
            if self.is_staff and self.is_active:
                AdministratorLink.objects.all().delete()

    def get_full_name(self) -> str:
        return str(self.person)

    def get_short_name(self) -> str:
        return str(self.person)


def active_staff() -> models.QuerySet[User]:
    return User.objects.filter(is_staff=True, is_active=True)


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
        return super().live().filter(issuer__in=active_staff(), user__is_active=True)


def _digest(token: str) -> str:
    return sha256(token.encode()).hexdigest()
