from typing import Any, ClassVar
from uuid import uuid4

from django.apps import apps
from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models, transaction
from django.db.models.functions import Lower
from django.http import HttpRequest
from django.utils.translation import gettext

from recommender.errors import Forbidden
from recommender.models import SITE_REALM, Person
from recommender.models.people import MAX_NAME


class Accounts(UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username__iexact=username)


class User(AbstractUser):
    """Someone who can sign in. Their name and history belong to their Person."""

    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    person = models.OneToOneField(Person, models.PROTECT, related_name="account", editable=False)

    objects: ClassVar[Accounts] = Accounts()

    class Meta:
        constraints = [models.UniqueConstraint(Lower("username"), name="username_in_any_case")]
        indexes = [models.Index(fields=["email"], name="account_addresses")]

    def save(self, *args: Any, **kwargs: Any) -> None:
        # django-allauth looks addresses up in lower case, and `createsuperuser` keeps capitals.
        self.email = self.email.lower()
        with transaction.atomic():
            if self.person_id is None:
                # The name is public, and `createsuperuser` accepts an address as a username.
                name = self.username.partition("@")[0][:MAX_NAME]
                # A generated key, so that no import can land on an account by naming its username.
                self.person = Person.objects.create(
                    realm=SITE_REALM, key=uuid4().hex, name=name, edited=["name"]
                )
            super().save(*args, **kwargs)
            if self.is_staff and self.is_active:
                # Or they would work again if the site were ever left without staff.
                apps.get_model("accounts", "AdministratorLink").objects.all().delete()

    def may_reset(self, other: "User") -> bool:
        """A reset link hands an account over, so staff get none for an account with powers."""
        has_powers = other.is_staff or other.is_superuser
        return other.is_active and other != self and (self.is_superuser or not has_powers)

    def may_appoint(self, other: "User") -> bool:
        """Whether this member of staff may make or unmake `other` as staff."""
        return self.is_superuser or not other.is_superuser

    def get_full_name(self) -> str:
        return str(self.person)

    def get_short_name(self) -> str:
        return str(self.person)


def account_of(request: HttpRequest) -> User:
    """Who is asking, in a view that needs a sign-in."""
    if not request.user.is_authenticated:
        raise Forbidden(gettext("Sign in first."))
    return request.user


def active_staff() -> models.QuerySet[User]:
    return User.objects.filter(is_staff=True, is_active=True)
